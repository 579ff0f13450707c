RTL_SOURCES := $(sort $(wildcard rtl/*.v))
RTL_HEADERS := $(wildcard rtl/*.vh)
