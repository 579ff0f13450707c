# Benchmarks; see docs/performance.md.
.PHONY: bench

bench: ## Time every method, command and device (BENCH="--help" for more)
	@tests/need-packages bench
	@$(MAKE) -s all $(BUILD)/nqboard $(BUILD)/yardstick
	@PATH="$(abspath $(BUILD)):$$PATH" $(PYTHON) -B tests/bench/bench.py $(BENCH)

$(BUILD)/yardstick: tests/bench/yardstick.c $(BUILD)/host.flags
	$(CC) $(HOST_CFLAGS) $< -o $@
