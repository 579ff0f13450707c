FAMILY := ice40
CHIP := --up5k --package sg48
CONSTRAINTS := constraints/icebreaker.pcf
OSCILLATOR_MHZ := 12
# The clock pin is the PLL's own pad.
PLL_FLAGS := -p
BRIDGE := ft2232h
# The FPGA's SRAM is not wired to the bridge, so the design always goes to flash.
LOAD_DEFAULT := -b ice40_generic
LOAD_FLASH := -b ice40_generic

# width : engines : MHz : look-ahead rows : seed
FITS := 20:5:60:5:1 23:4:54:5:1 27:3:51:5:1 32:3:45:5:1
