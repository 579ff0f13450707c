// What the placer is given: a chip and a packed netlist, as placement.py writes them.
#ifndef NQ_PLACER_PROBLEM_H
#define NQ_PLACER_PROBLEM_H

#include <stddef.h>
#include <stdint.h>

enum { TILE_SLOTS = 8, TILE_INPUTS = 32, MAX_DISTANCE = 128, NONE = -1 };

// A slot of logic has two layers, a LUT and a flip-flop. A block fills one of them or both.
enum { LUT, FLIP_FLOP, LAYERS };
enum { IS_FIXED = 0, IS_RAM = 1 << LAYERS };

// x * STRIDE + y. The difference of two points then tells how far apart they are in both
// directions.
typedef int point;
enum { STRIDE = 2 * MAX_DISTANCE + 1, POINTS = MAX_DISTANCE * STRIDE };

typedef struct {
    int kind;      // a bit for each layer, or IS_FIXED or IS_RAM
    int alignment; // its slot is a multiple of this; 0 if it must follow the block before it
    // Flip-flops must agree on these within a pair of slots and within a tile. 0 is no flip-flop.
    int pair_control, tile_control;
    int inputs, control_inputs; // of the tile's; the second are shared by its flip-flops
    int home;                   // where to start: a place in `tour`, a RAM site or a fixed point
} block;

// All the wires from one block to another.
typedef struct {
    int from, to;
    int weight; // of their length, in thousandths
    int kind;   // a row of `slot_delays`
} wire;

// A step of a timing path, from one cell's output to the next one's. Signal 0 is the clock edge
// that starts every path, and the last signal is the one that ends it. Arcs are sorted by `to`.
typedef struct {
    int from, to;
    int wire; // or NONE
    int picoseconds;
} arc;

typedef struct {
    int signals, wire_kinds;
    int tile_count, ram_count, fixed_count, block_count, wire_count, arc_count;
    point *tiles; // row by row; carry chains run along the rows
    int *tour;    // the tiles, in an order that keeps neighbours together
    point *rams, *fixed;
    int *delays;                    // of a wire, in picoseconds, by span()
    int (*slot_delays)[TILE_SLOTS]; // what a wire loses by the slot that it starts from
    block *blocks;
    wire *wires;
    arc *arcs;
} problem;

enum { SPANS = 2 * POINTS };
static inline int span(point from, point to) {
    return POINTS + to - from;
}

// These two end the program if they fail. It runs once, so nothing is freed.
problem read_problem(void);
void *allocate(int count, size_t size);

#endif
