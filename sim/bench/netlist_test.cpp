// Counts small boards on a synthesised or decoded design, through its UART pins, from power-up.
#include "pin_driver.h"

int main() {
    PinDriver pins(CLOCK_KHZ * 1000.0 / static_cast<int>(NQ_BAUD));
    pins.wait(2000);
    pins.greet(NQ_ABORT);
    REQUIRE(pins.identity.clock_khz == CLOCK_KHZ && pins.identity.engines == ENGINES);

    Random random;
    for (int job = 0; job < std::max(4, ENGINES); job++) {
        nq_board board = job == 0 ? nq_board_empty(std::min(9, WIDTH)) : random.board(WIDTH, 10);
        nq_report report = pins.run_job(job % ENGINES, job, board);
        std::printf("engine %d, N=%d: %llu\n", report.engine, board.n,
                    static_cast<unsigned long long>(report.count));
        REQUIRE(report.state == NQ_DONE && report.count == kernel_count(board));
    }
}
