# The RTL testbenches. Each is a C++ main around one Verilated module, whose parameters are also
# its macros.
.PHONY: waves

BENCH_OBJECTS := $(BUILD)/bench/verilated.o $(BUILD)/bench/verilated_threads.o
BENCH_INCLUDES = -Ihost $(addprefix -isystem $(shell $(VERILATOR) --getenv VERILATOR_ROOT)/,include include/vltstd)

$(BUILD)/bench/verilated%o:
	@mkdir -p $(@D)
	$(CXX) -std=c++17 $(BENCH_INCLUDES) -c $(shell $(VERILATOR) --getenv VERILATOR_ROOT)/include/verilated$*cpp -o $@

# $(call bench,PROGRAM,MAIN,VERILATOR_ARGUMENTS,MACROS,CXXFLAGS)
define bench
$(1): sim/bench/$(2).cpp $(wildcard sim/*.h sim/bench/*.h) $(BENCH_OBJECTS) $(BUILD)/libnq.a
	@rm -rf $$@.dir && mkdir -p $$@.dir
	$(VERILATOR) --cc --prefix Vdut -Mdir $$@.dir $(3)
	@cat $$@.dir/*.cpp $$< > $$@.dir/whole.cc
	$(CXX) -std=c++17 $(5) $$(BENCH_INCLUDES) -Isim -Isim/bench -I$$@.dir $(addprefix -D,$(4)) \
		$$@.dir/whole.cc $$(filter %.o,$$^) $(BUILD)/libnq.a $$(HOST_LIBS) -o $$@
endef

# $(call rtl_bench,PROGRAM,MAIN,MODULE,PARAMETERS,CXXFLAGS[,VERILATOR_FLAGS])
define rtl_bench
$(call bench,$(1),$(2),-Wall $(RTL_INCLUDES) --top-module $(3) $(addprefix -G,$(4)) $(6) $(RTL_SOURCES),$(4),$(5))
$(1): $(RTL_SOURCES) $(RTL_HEADERS)
endef

# $(call rtl_test,NAME,engine|colour|top,PARAMETERS)
define rtl_test
$(call rtl_bench,$(BUILD)/tests/rtl_$(2)_$(1)_test,$(2)_test,nq_$(2:colour=colour_engine),$(3),-O1)
test-programs: $(BUILD)/tests/rtl_$(2)_$(1)_test
endef

$(eval $(call rtl_test,tiny_stack,engine,WIDTH=13 STACK_BITS=4 LOOKAHEAD=2))
$(eval $(call rtl_test,ice40,engine,WIDTH=20 STACK_BITS=8 FLOP_MASK_BITS=4))
$(eval $(call rtl_test,ecp5,engine,WIDTH=28 STACK_BITS=9 RAM_LATENCY=2 LOOKAHEAD=6))
$(eval $(call rtl_test,narrow,colour,WIDTH=17 ENTRY_BITS=3 STACK_BITS=5 TAIL_ROWS=4 CHOOSE_ROWS=1 SPARE_TABLE=0 QUEUE_BITS=8 DELAY_RAM_BITS=16))
$(eval $(call rtl_test,ice40,colour,WIDTH=20 STACK_BITS=8 QUEUE_BITS=1 CHOOSE_ROWS=0 DELAY_RAM_BITS=32))
$(eval $(call rtl_test,27,colour,WIDTH=27 RAM_LATENCY=2))
$(eval $(call rtl_test,28,colour,WIDTH=28 RAM_LATENCY=2))
$(eval $(call rtl_test,30,colour,WIDTH=30 RAM_LATENCY=2))
$(eval $(call rtl_test,narrow_counter,top,COLOUR=0 WIDTH=9 ENGINES=1 CLOCK_KHZ=12000 COUNT_BITS=6))
$(eval $(call rtl_test,20,top,COLOUR=0 WIDTH=20 ENGINES=5 CLOCK_KHZ=12000))
$(eval $(call rtl_test,28,top,COLOUR=0 WIDTH=28 ENGINES=2 CLOCK_KHZ=20750 RAM_LATENCY=2))
$(eval $(call rtl_test,colour_narrow_sum,top,COLOUR=1 WIDTH=12 ENGINES=1 CLOCK_KHZ=12000 COUNT_BITS=6 ENTRY_BITS=5))
$(eval $(call rtl_test,colour_24,top,COLOUR=1 WIDTH=24 ENGINES=3 CLOCK_KHZ=12000 RAM_LATENCY=2))

$(eval $(call rtl_bench,$(BUILD)/bench/waves,waves,nq_top,COLOUR=1 WIDTH=8 ENGINES=1 CLOCK_KHZ=12000,,--trace))
$(BUILD)/bench/waves: $(BUILD)/bench/verilated_vcd_c.o

waves: $(BUILD)/bench/waves ## Write build/waves.vcd, a trace of a small run, for GTKWave or Surfer
	$< $(BUILD)/waves.vcd
