# Work estimates decide what a batch number means, so every compiler must round them alike.
%/prefix/estimate.o %/prefix/plan.o %/join/work.o: OBJECT_FLAGS += -ffp-contract=off
