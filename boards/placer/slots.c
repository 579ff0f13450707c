#include "slots.h"

#include <string.h>

enum { BOTH_LAYERS = (1 << LAYERS) - 1 };

static const block *held(const layout *l, int layer, int slot) {
    static const block nothing = {.alignment = 1};
    int holder = l->holders[layer][slot];
    return holder == NONE ? &nothing : &l->problem->blocks[holder];
}

static bool agree(int a, int b) {
    return a == b || a == 0 || b == 0;
}

static bool tile_is_legal(const layout *l, int tile) {
    int control = 0, inputs = 0;
    for (int slot = tile * TILE_SLOTS; slot < (tile + 1) * TILE_SLOTS; slot++) {
        const block *flip_flop = held(l, FLIP_FLOP, slot);
        if (!agree(flip_flop->pair_control, held(l, FLIP_FLOP, slot ^ 1)->pair_control) ||
            !agree(flip_flop->tile_control, control))
            return false;
        if (!control) {
            control = flip_flop->tile_control;
            inputs += flip_flop->control_inputs;
        }
        inputs += held(l, LUT, slot)->inputs;
    }
    return inputs <= TILE_INPUTS;
}

static bool run_is_legal(const layout *l, int start, int length) {
    for (int tile = start / TILE_SLOTS; tile <= (start + length - 1) / TILE_SLOTS; tile++)
        if (!tile_is_legal(l, tile))
            return false;
    return true;
}

static bool lies_in_one_row(const problem *p, int start, int length) {
    int first = start / TILE_SLOTS, last = (start + length - 1) / TILE_SLOTS;
    return start >= 0 && last < p->tile_count &&
           p->tiles[last] - p->tiles[first] == (last - first) * STRIDE;
}

// The first layout.

static void hold(layout *l, int first, int length, int start, bool is_held) {
    for (int i = 0; i < length; i++) {
        for (int layer = 0; layer <= RAM_LAYER; layer++)
            if (l->problem->blocks[first + i].kind >> layer & 1) {
                l->holders[layer][start + i] = is_held ? first + i : NONE;
                l->points[first + i] = slot_point(l->problem, layer, start + i);
            }
        l->slots[first + i] = start + i;
    }
}

static bool try_chain(layout *l, int first, int length, int start) {
    const block *chain = &l->problem->blocks[first];
    if (start % chain->alignment || !lies_in_one_row(l->problem, start, length))
        return false;
    for (int i = 0; i < length; i++)
        for (int layer = 0; layer < LAYERS; layer++)
            if (chain[i].kind >> layer & 1 && l->holders[layer][start + i] != NONE)
                return false;
    hold(l, first, length, start, true);
    if (run_is_legal(l, start, length))
        return true;
    hold(l, first, length, start, false);
    return false;
}

static bool place_chain(layout *l, int first, int length) {
    const problem *p = l->problem;
    for (int i = 0; i < p->tile_count * TILE_SLOTS; i++) {
        int tile = p->tour[(p->blocks[first].home + i / TILE_SLOTS) % p->tile_count];
        if (try_chain(l, first, length, tile * TILE_SLOTS + i % TILE_SLOTS))
            return true;
    }
    return false;
}

// The blocks that are hardest to fit go first.
enum { TURNS = 4 };
static int turn_of(const block *b, int length) {
    return length > 1 || b->alignment > 1 ? 0
           : !b->tile_control             ? 3
           : b->kind == BOTH_LAYERS       ? 1
                                          : 2;
}

bool fill_layout(layout *l, const problem *p) {
    int slots = p->tile_count * TILE_SLOTS;
    *l = (layout){
        p, {0}, allocate(p->block_count, sizeof(int)), allocate(p->block_count, sizeof(point))};
    for (int layer = 0; layer <= RAM_LAYER; layer++)
        l->holders[layer] = memset(allocate(slots, sizeof(int)), NONE, (size_t)slots * sizeof(int));

    for (int turn = 0; turn < TURNS; turn++)
        for (int first = 0, length; first < p->block_count; first += length) {
            const block *b = &p->blocks[first];
            for (length = 1; first + length < p->block_count && !b[length].alignment;)
                length++;
            if (b->kind == IS_FIXED)
                l->points[first] = p->fixed[b->home];
            else if (b->kind == IS_RAM)
                hold(l, first, 1, b->home, true);
            else if (turn == turn_of(b, length) && !place_chain(l, first, length))
                return false;
        }
    return true;
}

// Swaps.

static bool is_tied_to_last(const layout *l, int slot) {
    return slot < l->problem->tile_count * TILE_SLOTS && held(l, LUT, slot)->alignment == 0;
}

// Widens both runs, by their first length, until neither cuts a chain. Then each chain must keep
// its alignment.
static bool takes_whole_chains(const layout *l, swap *s) {
    const problem *p = l->problem;
    const int step = s->length;
    for (;;) {
        int distance = s->starts[0] - s->starts[1];
        if (s->length > LONGEST_RUN || (distance < s->length && -distance < s->length) ||
            !lies_in_one_row(p, s->starts[0], s->length) ||
            !lies_in_one_row(p, s->starts[1], s->length))
            return false;
        if (is_tied_to_last(l, s->starts[0]) || is_tied_to_last(l, s->starts[1])) {
            s->starts[0] -= step;
            s->starts[1] -= step;
        } else if (!is_tied_to_last(l, s->starts[0] + s->length) &&
                   !is_tied_to_last(l, s->starts[1] + s->length)) {
            break;
        }
        s->length += step;
    }
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < s->length; i++) {
            int alignment = held(l, LUT, s->starts[side] + i)->alignment;
            if (alignment > 1 && (s->starts[!side] + i) % alignment)
                return false;
        }
    return true;
}

bool plan_swap(const layout *l, int mover, int slot, int least, swap *s) {
    const block *b = &l->problem->blocks[mover];
    int from = l->slots[mover];
    if (b->alignment > least)
        least = b->alignment;
    *s = (swap){{from & -least, slot & -least}, least, b->kind};
    if (b->kind == IS_RAM ||
        (b->kind == 1 << FLIP_FLOP && least == 1 && held(l, FLIP_FLOP, slot)->kind != BOTH_LAYERS))
        return from != slot;
    if (!takes_whole_chains(l, s))
        return false;
    if (s->length > 1 || b->kind != 1 << LUT || held(l, LUT, slot)->kind == BOTH_LAYERS)
        s->layers = BOTH_LAYERS;
    return true;
}

static void exchange(layout *l, const swap *s) {
    for (int layer = 0; layer <= RAM_LAYER; layer++)
        for (int i = 0; i < s->length && s->layers >> layer & 1; i++) {
            int *holders = l->holders[layer];
            int movers[2] = {holders[s->starts[1] + i], holders[s->starts[0] + i]};
            for (int side = 0; side < 2; side++) {
                holders[s->starts[side] + i] = movers[side];
                if (movers[side] != NONE)
                    l->slots[movers[side]] = s->starts[side] + i;
            }
        }
}

bool try_swap(layout *l, const swap *s) {
    exchange(l, s);
    if (s->layers == IS_RAM ||
        (run_is_legal(l, s->starts[0], s->length) && run_is_legal(l, s->starts[1], s->length)))
        return true;
    exchange(l, s);
    return false;
}
