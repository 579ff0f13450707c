# Benchmarks; see docs/cpu-performance.md.
.PHONY: bench

bench: all $(BUILD)/nqboard $(BUILD)/yardstick ## Time every method, command and device (BENCH="--help" for more)
	PATH="$(abspath $(BUILD)):$$PATH" $(PYTHON) -B tests/bench/bench.py $(BENCH)

$(BUILD)/yardstick: tests/bench/yardstick.c $(BUILD)/host.flags
	$(CC) $(HOST_CFLAGS) $< -o $@
