# Benchmarks; see docs/cpu-performance.md.
.PHONY: bench

bench: all $(BUILD)/nqboard $(BUILD)/yardstick ## Time every method, command and device (BENCH="--help" for more)
	NQ_BUILD=$(abspath $(BUILD)) PYTHONPATH=tests $(PYTHON) -B tests/bench/bench.py $(BENCH)

$(BUILD)/yardstick: tests/bench/yardstick.c $(BUILD)/host.flags
	$(CC) $(HOST_CFLAGS) $< -o $@
