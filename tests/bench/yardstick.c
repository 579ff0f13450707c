// The textbook recursive bitmask search, with no symmetry. Its time stands for a machine's speed.
#include <inttypes.h>
#include <stdio.h>

enum { N = 16, ALL = (1 << N) - 1 };

static uint64_t count(uint32_t columns, uint32_t rising, uint32_t falling) {
    if (columns == ALL)
        return 1;
    uint64_t solutions = 0;
    for (uint32_t open = ALL & ~(columns | rising | falling); open; open &= open - 1) {
        uint32_t queen = open & -open;
        solutions += count(columns | queen, (rising | queen) << 1, (falling | queen) >> 1);
    }
    return solutions;
}

int main(void) {
    printf("%" PRIu64 "\n", count(0, 0, 0));
    return 0;
}
