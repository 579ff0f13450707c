#include "methods/colour/job.h"

#include "base/random.h"
#include "methods/colour/kernel.h"

#include <assert.h>
#include <math.h>

// Patterns with the same number of ones are numbered in increasing order, as the engine steps
// through them.
typedef struct {
    uint32_t first, size;
} interval;

typedef struct {
    int n;
    uint32_t columns;
    interval rows[2];    // by parity
    uint32_t most_parts; // for balance
} colour_job;

static_assert(sizeof(colour_job) <= sizeof((nq_job *)0)->body, "a job's body must fit");

static nq_job pack(const colour_job *body, uint32_t weight) {
    return nq_job_pack(weight, body, sizeof *body);
}

static colour_job unpack(const nq_job *job) {
    colour_job body;
    memcpy(&body, job->body, sizeof body);
    return body;
}

static uint32_t choose(int n, int k) {
    uint32_t ways = 1;
    for (int i = 0; i < k; i++)
        ways = ways * (uint32_t)(n - i) / (uint32_t)(i + 1);
    return ways;
}

static uint32_t number_of(uint32_t pattern) {
    uint32_t number = 0;
    for (int ones = 1; pattern; pattern &= pattern - 1)
        number += choose(__builtin_ctz(pattern), ones++);
    return number;
}

static uint32_t pattern_at(uint32_t number, int ones) {
    uint32_t pattern = 0;
    for (int bit = NQ_MAX_PATTERN_BITS - 1; ones > 0; bit--)
        if (choose(bit, ones) <= number) {
            number -= choose(bit, ones--);
            pattern |= 1U << bit;
        }
    return pattern;
}

static int lines_of(int n, int parity) {
    return (n + 1 - parity) / 2;
}

static uint32_t row_pattern(const colour_job *job, int parity, bool is_last) {
    interval rows = job->rows[parity];
    return pattern_at(rows.first + (is_last ? rows.size - 1 : 0),
                      __builtin_popcount(job->columns) - parity * (job->n % 2));
}

// Making jobs.

typedef struct {
    uint16_t patterns[NQ_MAX_FAMILY];
    int size;
} family;

static unsigned weight_with(const nq_colour_rules *rules, uint32_t columns, int parity,
                            uint32_t rows, uint32_t other_rows) {
    return parity == NQ_EVEN ? nq_colour_unit_weight(rules, columns, rows, other_rows)
                             : nq_colour_unit_weight(rules, columns, other_rows, rows);
}

// The longest interval from `rows[0]` on whose units with `other_rows` all have one weight.
static interval like_weighted(const nq_colour_rules *rules, uint32_t columns, int parity,
                              const uint16_t *rows, int size, uint32_t other_rows) {
    unsigned weight = weight_with(rules, columns, parity, rows[0], other_rows);
    interval run = {number_of(rows[0]), 1};
    while ((int)run.size < size && number_of(rows[run.size]) == run.first + run.size &&
           weight_with(rules, columns, parity, rows[run.size], other_rows) == weight)
        run.size++;
    return run;
}

void nq_colour_put_jobs(const nq_colour_rules *rules, const nq_colour_block *block, int prefix_rows,
                        nq_job_sink sink) {
    family even, odd;
    even.size = nq_colour_family(rules, block, NQ_EVEN, even.patterns);
    odd.size = nq_colour_family(rules, block, NQ_ODD, odd.patterns);
    if (odd.size == 0)
        return;

    // With the odd rows of the lowest rank, the weight tells all kinds of even rows apart.
    uint32_t lowest = odd.patterns[0];
    for (int i = 1; i < odd.size; i++)
        if (nq_colour_row_rank(rules, NQ_ODD, odd.patterns[i]) <
            nq_colour_row_rank(rules, NQ_ODD, lowest))
            lowest = odd.patterns[i];

    int n = rules->board.n;
    int spare_rows = prefix_rows - n + block->free_bits[NQ_EVEN] + block->free_bits[NQ_ODD];
    colour_job job = {.n = n, .columns = block->columns};
    job.most_parts = prefix_rows >= n ? UINT32_MAX : 1U << (spare_rows > 0 ? spare_rows : 0);
    for (int e = 0; e < even.size; e += (int)job.rows[NQ_EVEN].size) {
        job.rows[NQ_EVEN] =
            like_weighted(rules, job.columns, NQ_EVEN, even.patterns + e, even.size - e, lowest);
        for (int o = 0; o < odd.size; o += (int)job.rows[NQ_ODD].size) {
            job.rows[NQ_ODD] = like_weighted(rules, job.columns, NQ_ODD, odd.patterns + o,
                                             odd.size - o, even.patterns[e]);
            nq_job packed = pack(
                &job, nq_colour_unit_weight(rules, job.columns, even.patterns[e], odd.patterns[o]));
            sink.put(sink.context, &packed);
        }
    }
}

static interval share(interval whole, uint32_t part, uint32_t parts) {
    uint32_t start = whole.size * part / parts;
    return (interval){whole.first + start, whole.size * (part + 1) / parts - start};
}

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

// Cuts the longer interval, and the other too if that is not enough.
static bool split(const nq_job *job, int parts, nq_split_reason reason, nq_job_sink sink) {
    const colour_job whole = unpack(job);
    uint32_t wanted = (uint32_t)parts, cuts[2];
    if (reason == NQ_SPLIT_TO_BALANCE)
        wanted = least(wanted, whole.most_parts);
    int longer = whole.rows[NQ_ODD].size > whole.rows[NQ_EVEN].size;
    cuts[longer] = least(wanted, whole.rows[longer].size);
    cuts[!longer] = least(wanted / cuts[longer], whole.rows[!longer].size);
    uint32_t made = cuts[NQ_EVEN] * cuts[NQ_ODD];
    if (made < 2)
        return false;

    colour_job part = whole;
    part.most_parts = whole.most_parts > made ? whole.most_parts / made : 1;
    for (uint32_t i = 0; i < made; i++) {
        part.rows[NQ_EVEN] = share(whole.rows[NQ_EVEN], i / cuts[NQ_ODD], cuts[NQ_EVEN]);
        part.rows[NQ_ODD] = share(whole.rows[NQ_ODD], i % cuts[NQ_ODD], cuts[NQ_ODD]);
        nq_job packed = pack(&part, job->weight);
        sink.put(sink.context, &packed);
    }
    return true;
}

// Costs. The constants are fitted to the simulated engine.

static const double CLOCKS_PER_JOB = 200, LEAST_CLOCKS_PER_UNIT = 130;

// Lopsided units have fewer leaves but more dead ends, and cost about as much as the others.
// Engines of width 24 and more have more stages.
static double unit_clocks(int n) {
    double clocks = n < 24 ? 2000 * pow(2, n - 20) : 24500 * pow(2.22, n - 24);
    return LEAST_CLOCKS_PER_UNIT + clocks * (n % 2 && n > 24 ? 0.82 : 1);
}

static double cost(const nq_job *job) {
    colour_job body = unpack(job);
    return CLOCKS_PER_JOB + unit_clocks(body.n) * body.rows[NQ_EVEN].size * body.rows[NQ_ODD].size;
}

// Symmetry leaves an eighth of the units of an odd board, and a sixth of those of an even one.
static double count_cost(int n) {
    nq_board board = nq_board_empty(n);
    nq_colour_rules rules = nq_colour_rules_for(&board, false);
    rules.symmetry = NQ_EVERY_IMAGE;
    double clocks = 0;
    for (int queens = 0; queens <= rules.bits[NQ_EVEN]; queens++)
        if (nq_colour_counts_columns(&rules, nq_all_columns(queens)))
            clocks += pow(choose(rules.bits[NQ_EVEN], queens), 2) *
                      choose(rules.bits[NQ_ODD], queens - n % 2) * unit_clocks(n);
    return CLOCKS_PER_JOB + clocks / (n % 2 ? 8 : 6);
}

// The result grows by about 1 per clock at N=20, and 1.6 times faster with each N. The limit leaves
// room for jobs that are eight times as rich. A wrong guess costs only an overflow and a split.
static double cost_limit(int n, int count_bits) {
    return ldexp(1, count_bits) / (8 * pow(1.6, n - 20));
}

// The wire format: zeros up to a whole number of words, six patterns, and whether N is odd.

enum { FIRST_EVEN, LAST_EVEN, FIRST_ODD, LAST_ODD, COLUMNS, ODD_LINES, PATTERNS };

static int parity_of(int field) {
    return field == FIRST_ODD || field == LAST_ODD || field == ODD_LINES;
}

static size_t job_septets(int width) {
    int word = (width + 11) / 7 + 1, bits = PATTERNS * lines_of(width, NQ_EVEN) + 1;
    int words = (bits + 7 * word - 1) / (7 * word);
    return (size_t)words * (size_t)word;
}

static size_t encode(const nq_job *job, int width, uint8_t septets[NQ_MAX_JOB_SEPTETS]) {
    const colour_job body = unpack(job);
    const uint32_t fields[PATTERNS] = {row_pattern(&body, NQ_EVEN, false),
                                       row_pattern(&body, NQ_EVEN, true),
                                       row_pattern(&body, NQ_ODD, false),
                                       row_pattern(&body, NQ_ODD, true),
                                       body.columns,
                                       nq_all_columns(lines_of(body.n, NQ_ODD))};
    int lines = lines_of(width, NQ_EVEN);
    size_t size = job_septets(width);
    nq_count bits = (nq_count)(body.n % 2);
    for (int field = PATTERNS; field-- > 0;)
        bits = bits << lines | fields[field] << (lines - lines_of(body.n, parity_of(field)));
    bits <<= 7 * (int)size - PATTERNS * lines - 1;
    for (size_t i = 0; i < size; i++, bits >>= 7)
        septets[i] = bits & 0x7F;
    return size;
}

static nq_job decode(const uint8_t *septets, size_t size, int width) {
    int lines = lines_of(width, NQ_EVEN);
    nq_count bits = 0;
    for (size_t i = size; i-- > 0;)
        bits = bits << 7 | septets[i];
    bits >>= 7 * (int)size - PATTERNS * lines - 1;

    uint32_t fields[PATTERNS];
    for (int field = 0; field < PATTERNS; field++, bits >>= lines)
        fields[field] = (uint32_t)bits & nq_all_columns(lines);
    int n = 2 * __builtin_popcount(fields[ODD_LINES]) + (int)bits;
    for (int field = 0; field < PATTERNS; field++)
        fields[field] >>= lines - lines_of(n, parity_of(field));

    colour_job body = {.n = n, .columns = fields[COLUMNS], .most_parts = 1};
    for (int parity = NQ_EVEN; parity <= NQ_ODD; parity++) {
        const uint32_t *ends = fields + (parity == NQ_EVEN ? FIRST_EVEN : FIRST_ODD);
        body.rows[parity] =
            (interval){number_of(ends[0]), number_of(ends[1]) - number_of(ends[0]) + 1};
    }
    return pack(&body, 1);
}

// Counting a job on the CPU.

// Halves the block until it lies inside the job's intervals or outside one of them.
static nq_count count_within(nq_colour_kernel *kernel, const colour_job *job,
                             nq_colour_block block) {
    for (int parity = NQ_EVEN; parity <= NQ_ODD; parity++) {
        uint32_t first = row_pattern(job, parity, false), last = row_pattern(job, parity, true);
        uint32_t low = block.rows[parity], high = low | nq_all_columns(block.free_bits[parity]);
        if (high < first || low > last)
            return 0;
        if (low < first || high > last) {
            uint32_t bit = 1U << --block.free_bits[parity];
            nq_count lower_half = count_within(kernel, job, block);
            block.rows[parity] |= bit;
            nq_count upper_half = count_within(kernel, job, block);
            bool failed = lower_half == NQ_JOB_NOT_COUNTED || upper_half == NQ_JOB_NOT_COUNTED;
            return failed ? NQ_JOB_NOT_COUNTED : lower_half + upper_half;
        }
    }
    static const atomic_bool never = false;
    nq_count sum = 0;
    nq_error error;
    if (nq_colour_count(kernel, &block, &never, &sum, &error) != NQ_OK)
        return NQ_JOB_NOT_COUNTED;
    return sum;
}

static nq_count count(const nq_job *job) {
    const colour_job body = unpack(job);
    nq_board board = nq_board_empty(body.n);
    bool has_top_bit = body.columns >> (lines_of(body.n, NQ_EVEN) - 1);
    nq_colour_rules rules = nq_colour_rules_for(&board, has_top_bit);
    if (body.n % 2)
        rules.symmetry = NQ_EVERY_IMAGE; // an odd board's symmetry is all in the job's weight

    nq_colour_kernel *kernel = nq_colour_kernel_new(&rules, nq_isa_best(), NQ_COLOUR_LIMITS);
    if (!kernel)
        return NQ_JOB_NOT_COUNTED;
    nq_count sum = count_within(kernel, &body, nq_colour_first_block(&rules, body.columns, 0));
    nq_colour_kernel_free(kernel);
    if (sum == NQ_JOB_NOT_COUNTED)
        return sum;
    return sum / nq_colour_unit_weight(&rules, body.columns, row_pattern(&body, NQ_EVEN, false),
                                       row_pattern(&body, NQ_ODD, false));
}

// Half of the queens are black, which gives the most solutions. On an even board the columns are
// the highest-ranking patterns of the second plan, with which nearly all units and entries count.
static nq_job test_job(int n, double clocks, uint64_t seed) {
    int lines = lines_of(n, NQ_EVEN), queens = (lines + 1) / 2;
    uint32_t patterns = choose(lines, queens), top = (patterns + 7) / 8;
    uint32_t columns = patterns - 1 - (uint32_t)(nq_random(&seed) % top);
    colour_job job = {.n = n, .columns = pattern_at(columns, queens), .most_parts = UINT32_MAX};

    double units = ceil(clocks / unit_clocks(n));
    for (int parity = NQ_ODD; parity >= NQ_EVEN; parity--) {
        uint32_t skipped = n % 2 ? 0 : choose(lines - 1, queens); // those without the top bit
        uint32_t offered = n % 2 ? choose(lines - parity, queens - parity) : columns - skipped;
        if (offered == 0)
            offered = 1;
        // A job of nearly square shape is the quickest for the CPU to check.
        double wanted = parity == NQ_ODD ? ceil(sqrt(units)) : ceil(units / job.rows[NQ_ODD].size);
        uint32_t size = (uint32_t)fmin(fmax(wanted, 1), offered);
        job.rows[parity] =
            (interval){skipped + (uint32_t)(nq_random(&seed) % (offered - size + 1)), size};
    }
    return pack(&job, 1);
}

const nq_design NQ_COLOUR_DESIGN = {
    .name = "colour",
    .cost = cost,
    .count_cost = count_cost,
    .cost_limit = cost_limit,
    .split = split,
    .smallest_job_can_overflow = true,
    .encode = encode,
    .decode = decode,
    .count = count,
    .test_job = test_job,
};
