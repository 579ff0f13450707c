# Proofs on small parameters, by ABC's property-directed reachability. Each harness also
# has a goal that must be reachable, which shows that its assumptions leave room for real work.
.PHONY: formal

FORMAL_YOSYS ?= yosys
FORMAL_ABC ?= yosys-abc
PROOFS := $(patsubst tests/formal/%_proof.v,%,$(wildcard tests/formal/*_proof.v))

formal: $(PROOFS:%=$(BUILD)/formal/%.proved) $(PROOFS:%=$(BUILD)/formal/%.covered) ## Prove the RTL's stacks, queues, tables and stations with Yosys and ABC
	@echo 'Proved and covered: $(PROOFS)'

# $(call solve,YOSYS_DEFINE,YOSYS_COMMANDS,ABC_COMMAND,VERDICT)
define solve
	@mkdir -p $(@D)
	$(FORMAL_YOSYS) -q -p 'read_verilog $(RTL_INCLUDES) $(filter-out %/nq_block_ram.v,$(RTL_SOURCES)); read_verilog -formal $(RTL_INCLUDES) $(1) $(filter tests/%,$^)' \
		-p 'prep -top $*_proof; $(2) flatten; memory_map; setundef -undriven -anyseq; opt -full' \
		-p 'techmap; setundef -zero; opt -fast; dffunmap; aigmap; opt_clean -purge; write_aiger -zinit $@.aig'
	$(FORMAL_ABC) -c 'read $@.aig; fold; strash; $(3)' > $@.log
	@grep '$(4)' $@.log > $@ || { cat $@.log; exit 1; }
endef

METHOD := pdr
VERDICT := Property proved
# These end by a deadline, so a bounded check that goes past it is complete.
$(BUILD)/formal/running_sum.proved: METHOD := bmc3 -F 18
$(BUILD)/formal/running_sum.proved: VERDICT := No output asserted in 18 frames
$(BUILD)/formal/engine.proved: METHOD := bmc3 -F 92
$(BUILD)/formal/engine.proved: VERDICT := No output asserted in 92 frames

FORMAL_INPUTS := tests/formal/stream_rules.v tests/formal/goal.v tests/formal/colliding_ram.v
$(BUILD)/formal/summing_station.proved $(BUILD)/formal/summing_station.covered: tests/formal/station_proof.v

$(PROOFS:%=$(BUILD)/formal/%.proved) $(PROOFS:%=$(BUILD)/formal/%.covered): $(RTL_SOURCES) $(RTL_HEADERS)

$(BUILD)/formal/%.proved: tests/formal/%_proof.v $(FORMAL_INPUTS)
	$(call solve,,,$(METHOD),$(VERDICT))

$(BUILD)/formal/%.covered: tests/formal/%_proof.v $(FORMAL_INPUTS)
	$(call solve,-DCOVER,chformal -assert -remove * goal %d;,bmc3 -F 200,was asserted in frame)
