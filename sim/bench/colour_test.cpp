// Checks one colour engine against the software kernel, from a random power-up state.
#include "colour_driver.h"

namespace {

ColourDriver *engine;
Random chance;
int with_solutions, overflows;

// A job that overflows is split, as the host would do, and the CPU counts a unit that still does.
uint64_t count_in_parts(const nq_job &job) {
    ColourResult result = engine->run(job, 1000000000);
    if (!result.overflow) {
        REQUIRE(result.sum == job_count(NQ_COLOUR_DESIGN, job));
        with_solutions += result.sum > 0;
        return result.sum;
    }
    overflows++;
    JobList parts;
    if (!NQ_COLOUR_DESIGN.split(&job, 4, NQ_SPLIT_TO_FIT, parts.sink()))
        return job_count(NQ_COLOUR_DESIGN, job);
    uint64_t sum = 0;
    for (const nq_job &part : parts.jobs)
        sum += count_in_parts(part);
    return sum;
}

// Small boards have units with fewer rows than the tail has stages, and even with none.
void counts_whole_boards() {
    for (int n = 1; n <= std::min(WIDTH, 11); n++)
        for (bool is_second : {false, true}) {
            nq_board board = nq_board_empty(n);
            nq_colour_rules rules = nq_colour_rules_for(&board, is_second);
            uint64_t total = 0;
            for (uint32_t columns = 0; columns >> rules.bits[NQ_EVEN] == 0; columns++)
                if (nq_colour_counts_columns(&rules, columns))
                    for (const nq_job &job :
                         colour_jobs(rules, nq_colour_first_block(&rules, columns, 0)))
                        total += job.weight * count_in_parts(job);
            REQUIRE(total == kernel_count(board));
        }
}

// Each N gets as many lopsided units as balanced ones.
void counts_random_units() {
    for (int n = std::min(WIDTH, 12); n <= WIDTH; n++) {
        double budget = n == WIDTH ? 2e6 : 1e5;
        for (double spent = 0; spent < budget;) {
            nq_job job = chance.colour_job(n, n < 20 ? 3 : n < 24 ? 2 : 0);
            engine->run(chance.colour_job(WIDTH, 2), chance.between(1, 3000)); // abandoned halfway
            count_in_parts(job);
            spent += NQ_COLOUR_DESIGN.cost(&job) + 2000;
        }
    }
}

// The loop runs many searches ahead of the tail, and begins some just as the queue fills.
void counts_runs_of_short_searches() {
    for (double spent = 0; spent < 1e6;) {
        nq_job job = chance.colour_job(std::min(WIDTH, chance.between(12, 15)), 5);
        count_in_parts(job);
        spent += NQ_COLOUR_DESIGN.cost(&job);
    }
}

void counts_known_answer_jobs() {
    for (int n = 1; n <= std::min(WIDTH, 22); n++) {
        nq_job job = NQ_COLOUR_DESIGN.test_job(n, 2e4, n);
        REQUIRE(count_in_parts(job) > 0 || n < 12);
    }
}

} // namespace

int main() {
    Verilated::randReset(2);
    Verilated::randSeed(1);
    ColourDriver driver;
    engine = &driver;
    counts_whole_boards();
    counts_random_units();
    counts_runs_of_short_searches();
    counts_known_answer_jobs();
    std::printf("%d jobs with solutions, %d overflows\n", with_solutions, overflows);
    REQUIRE(with_solutions > 100);
#if defined(ENTRY_BITS) || (defined(STACK_BITS) && STACK_BITS < 6)
    REQUIRE(overflows > 0);
#else
    REQUIRE(overflows == 0);
#endif
}
