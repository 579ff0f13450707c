.PHONY: test-slurm

test-slurm: $(BUILD)/nqhost ## Count on a real one-node Slurm (needs slurmctld, slurmd and munge)
	NQ_BUILD=$(abspath $(BUILD)) PYTHONPATH=tests $(PYTHON) -m pytest -q \
		-o cache_dir=$(abspath $(BUILD))/pytest tests/slurm/on_slurm.py
