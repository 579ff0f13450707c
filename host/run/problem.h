// Everything that decides a plan. A ledger stores it, so that the plan can be rebuilt anywhere.
#ifndef NQ_PROBLEM_H
#define NQ_PROBLEM_H

#include "run/plan.h"

typedef enum { NQ_METHOD_AUTO, NQ_METHOD_PREFIX, NQ_METHOD_JOIN, NQ_METHOD_LINKS } nq_method;

typedef struct {
    int n;
    nq_variant variant;
    const char *squares; // NULL for an empty board; else n * n of 'Q', '.' and 'x', row by row
    nq_method method;
    int prefix_rows; // -1 lets the planner choose
} nq_problem;

// The method must not be NQ_METHOD_AUTO.
nq_status nq_problem_plan(const nq_problem *problem, nq_plan **plan, nq_error *error);

#endif
