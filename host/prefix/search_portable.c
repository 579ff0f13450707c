// The search in plain C: vectors of one lane, and still no branch that depends on a node.
#include "prefix/search.h"

#define TARGET
#define SEARCH nq_search_portable
enum { LANES = 1 };
typedef uint32_t vector;
typedef bool lane_set;

static inline lane_set every_lane(void) {
    return true;
}

static inline lane_set overlap(lane_set among, vector a, vector b) {
    return among & ((a & b) != 0);
}

static inline lane_set disjoint(lane_set among, vector a, vector b) {
    return among & ((a & b) == 0);
}

static inline vector all_if_none(vector v) {
    return v | -(vector)(v == 0);
}

static inline unsigned lane_bits(lane_set lanes) {
    return lanes;
}

static inline unsigned lane_count(unsigned bits) {
    return bits;
}

static inline vector compact(unsigned bits, vector v) {
    (void)bits;
    return v;
}

#include "prefix/search_body.h"
