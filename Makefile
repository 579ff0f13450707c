# Each folder's fragment adds its own rules. A "## text" after a target is its line in `make help`.
BUILD ?= build
CFLAGS ?= -O2 -g
CXXFLAGS ?= -O2 -g
VERILATOR ?= verilator
PYTHON ?= /usr/bin/python3

MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all run help clean FORCE

all: ## Build nqhost and, where Verilator is installed, the simulator

# $(call remember,TEXT) is the recipe of a file that changes only when TEXT does, so that
# whatever depends on it is rebuilt after a change of flags or parameters.
remember = @mkdir -p $(@D); echo '$(1)' | cmp -s - $@ || echo '$(1)' > $@

include host/host.mk
include $(sort $(wildcard rtl/*.mk)) $(sort $(wildcard sim/*.mk)) $(wildcard boards/*.mk)
include $(filter-out host/host.mk,$(wildcard host/*.mk))
include $(sort $(wildcard tests/*.mk tests/*/*.mk))

run: ## Count a small board on the simulated FPGA and a larger one on the CPU
	@tests/need-packages run
	@echo 'Building nqhost and the simulator...'
	@$(MAKE) -s -j$(shell nproc) all
	$(BUILD)/nqhost --n 12 --device sim
	$(BUILD)/nqhost --n 18 --device cpu

help: ## List these targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1\t\2/p' $(filter %.mk Makefile,$(MAKEFILE_LIST)) | expand -t 16

clean: ## Remove everything that was built
	rm -rf $(BUILD)
