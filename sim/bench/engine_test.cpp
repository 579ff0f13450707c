// Checks one engine against the software kernel, job by job, from a random power-up state.
#include "engine_driver.h"

int main() {
    Verilated::randReset(2);
    Verilated::randSeed(1);
    EngineDriver engine;
    Random random;
    int with_solutions = 0, overflows = 0;

    for (int job = 0; job < 600; job++) {
        if (job % 8 == 0)
            engine.run(nq_board_empty(WIDTH), random.between(1, 300)); // abandoned halfway
        nq_board board = job < 10 ? nq_board_empty(std::min(job + 1, WIDTH))
                                  : random.board(WIDTH, random.between(8, WIDTH > 20 ? 14 : 12));
        EngineResult result = engine.run(board, 100000000);
        overflows += result.overflow;
        with_solutions += !result.overflow && result.solutions > 0;
        REQUIRE(result.overflow || result.solutions == kernel_count(board));
    }

    std::printf("%d jobs with solutions, %d overflows\n", with_solutions, overflows);
    REQUIRE(with_solutions > 100);
    REQUIRE((overflows > 0) == (STACK_BITS < 6));
}
