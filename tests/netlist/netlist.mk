# Simulates what the tools made of the design, with Yosys's cell models, through the UART pins.
.PHONY: test-netlist test-decoded test-bitstreams

test-bitstreams: ## Build a small bitstream for each chip family and simulate its netlist
	$(MAKE) test-netlist test-decoded BOARD=icebreaker N=10 WIDTH=10 ENGINES=1 OUT=$(BUILD)/small/icebreaker
	$(MAKE) test-netlist BOARD=ulx3s-12f N=12 WIDTH=12 ENGINES=2 CLOCK_MHZ=75 OUT=$(BUILD)/small/ulx3s
	@# RX, and the three pins that keep the ESP32 from loading its own design.
	test "$$(grep -c 'PULLMODE UP' $(BUILD)/small/ulx3s/routed.txt)" = 4

test-netlist: ## Simulate the netlist of BOARD=name, with the variables of `make bitstream`
test-decoded: ## The same for an iCE40 bitstream, decoded back to Verilog

ifdef FAMILY
# $(call with_cell_models,READ_COMMAND)
with_cell_models = $(YOSYS) -q -w 'tri-state' -p '$(1); delete =A:blackbox =A:whitebox' \
	-p 'read_verilog -defer -D NO_ICE40_DEFAULT_ASSIGNMENTS +/$(FAMILY)/cells_sim.v' \
	-p 'read_verilog -defer -overwrite tests/netlist/$(FAMILY)_cells.v' \
	-p 'hierarchy -check -top board; proc; flatten; cd board; rename clock_i clk_i; cd' \
	-p 'opt -fast; memory_collect; setundef -zero; splitnets; opt_clean -purge; write_verilog -noattr $@'

$(OUT)/netlist.flat.v: $(OUT)/netlist.json tests/netlist/$(FAMILY)_cells.v
	$(call with_cell_models,read_json $<)

# From the file that goes to the board, not from nextpnr's text.
$(OUT)/decoded.flat.v: $(BITSTREAM) tests/netlist/$(FAMILY)_cells.v
	iceunpack $< $(OUT)/decoded.asc
	awk '/^set_io/ { print $$1, $$(NF - 1), $$NF }' $(CONSTRAINTS) > $(OUT)/decoded.pcf
	icebox_vlog -s -n board -d $(lastword $(CHIP)) -p $(OUT)/decoded.pcf $(OUT)/decoded.asc > $(OUT)/decoded.v
	$(call with_cell_models,read_verilog $(OUT)/decoded.v)

define flat_test
$(call bench,$(OUT)/$(1)_test,netlist_test,-Wno-fatal -Wno-lint -Wno-UNOPTFLAT $(OUT)/$(1).flat.v,$(TOP_PARAMETERS),-O0)
$(OUT)/$(1)_test: $(OUT)/$(1).flat.v

test-$(1): $(OUT)/$(1)_test $(BITSTREAM)
	$$<
endef
$(eval $(call flat_test,netlist))
$(eval $(call flat_test,decoded))
endif
