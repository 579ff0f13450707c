# pytest is the one runner. It runs the C and Verilator test programs too (test_programs.py).
.PHONY: test test-programs

UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/tests/%,$(wildcard tests/unit/*_test.c))
UNIT_SUPPORT := $(filter-out %_test.c,$(wildcard tests/unit/*.c))

$(BUILD)/tests/%_test: $(BUILD)/asan/obj/tests/unit/%_test.o \
		$(UNIT_SUPPORT:%.c=$(BUILD)/asan/obj/%.o) $(BUILD)/asan/libnq.a
	@mkdir -p $(@D)
	$(CC) $(SANITIZE) $^ $(HOST_LIBS) -lcmocka -o $@

# Other fragments add what their tests need as prerequisites of this target.
test-programs: all $(UNIT_TESTS)

test: ## Run the tests; needs no board (TESTS="pytest arguments" picks some)
	@tests/need-packages test
	@echo 'Building the tests...'
	@$(MAKE) -s -j$(shell nproc) test-programs
	NQ_BUILD=$(abspath $(BUILD)) $(PYTHON) -m pytest -q -o cache_dir=$(abspath $(BUILD))/pytest $(or $(TESTS),tests)
