// Runs jobs on a Verilated nq_engine, the way its station does.
#ifndef NQ_ENGINE_DRIVER_H
#define NQ_ENGINE_DRIVER_H

#include "Vdut.h"
#include "bench.h"

struct EngineResult {
    uint64_t solutions = 0;
    uint64_t clocks = 0;
    bool overflow = false;
};

class EngineDriver {
  public:
    // Gives up, as an abort would, after `patience` clocks.
    EngineResult run(const nq_board &board, uint64_t patience = UINT64_MAX) {
        engine.rst_i = engine.store_i = 1;
        engine.start_i = 0;
        for (int row = 0; row < board.n; row++)
            tick(board.n - 1 - row, board.rows[row]);
        engine.store_i = 0;
        for (int flush = 0; flush < 2 * WIDTH + 8 - board.n; flush++)
            tick(0, 0);

        engine.rst_i = 0;
        engine.start_i = 1;
        tick(board.n - 1, nq_all_columns(WIDTH) & ~nq_all_columns(board.n));
        engine.start_i = 0;

        EngineResult result;
        for (; engine.active_o && !engine.overflow_o && result.clocks < patience; result.clocks++) {
            result.solutions += engine.solution_o;
            tick(0, 0);
        }
        result.overflow = engine.overflow_o;
        return result;
    }

  private:
    Vdut engine;

    void tick(int row, uint32_t mask) {
        engine.row_i = row;
        engine.mask_i = mask;
        engine.clk_i = 0;
        engine.eval();
        engine.clk_i = 1;
        engine.eval();
    }
};

#endif
