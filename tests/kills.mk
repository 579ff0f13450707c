.PHONY: test-kills

test-kills: ## Kill counts 200 times at random moments; each must resume to the right total
	NQ_KILLS=200 $(MAKE) test TESTS="tests/test_ledger.py -k kills"
