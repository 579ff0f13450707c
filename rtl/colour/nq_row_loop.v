// Searches all but the last TAIL_ROWS rows of one colour, making one child per clock.
//
//   stack -> pick -> aim -> place -> window -> open -> (choose) -> judge -+-> the tail
//     ^                                                                   |
//     +-------------------------------------------------------------------+
//
// The rows come from a list that nq_unit_stepper writes, last row first. A row is {free, shift}.
// `free` says that it belongs to the free part, and so uses the odd columns. A queen in column c
// is on rising diagonal c + shift, and on falling diagonal COLUMNS - 1 - c + shift + !free.
//
// Each child gets the open squares of its next AHEAD rows, and is dropped if one has none. Its
// `level` is the number of rows that it has beyond the tail's. At level 0 it goes to the tail.
module nq_row_loop #(
    parameter COLUMNS        = 10,
    parameter SHIFT_BITS     = 4,
    parameter LEVEL_BITS     = 4,
    parameter TAIL_ROWS      = 3,
    parameter AHEAD          = 3,  // TAIL_ROWS, or one more if rows are chosen
    parameter CHOOSE_ROWS    = 0,
    parameter SPARE_LIST     = 0,
    parameter DELAY_RAM_BITS = 0,
    parameter STACK_BITS     = 9,
    parameter RAM_LATENCY    = 1
) (
    input  wire                            clk_i,
    input  wire                            rst_i,
    // The list of rows. Without a spare one it is written only while the loop is not active.
    input  wire                            new_list_i,
    input  wire                            append_i,
    input  wire [            SHIFT_BITS:0] row_i,
    // A search starts at least two clocks after the list's last row, which stands for the root.
    input  wire                            start_i,
    input  wire [             COLUMNS-1:0] fixed_columns_i,
    input  wire [             COLUMNS-1:0] free_columns_i,
    input  wire                            padded_i,         // some of the tail's rows are not real
    // To the tail: see nq_tail. Pushes go on for 6 + CHOOSE_ROWS clocks after room_i falls.
    output reg                             push_o,
    output reg                             single_o,
    output reg  [             COLUMNS-1:0] columns_o,
    output reg  [   TAIL_ROWS*COLUMNS-1:0] open_o,
    output wire [     5*(TAIL_ROWS-1)-1:0] gaps_o,           // only at start_i, unless rows are chosen
    input  wire                            room_i,
    output reg                             active_o,         // held a node one clock ago
    output wire                            overflow_o
);
    localparam ROW_BITS = SHIFT_BITS + 1;
    localparam AHEAD_BITS = AHEAD * ROW_BITS;
    // The last rising diagonal and the first falling one are corners, and need no bit.
    localparam DIAGONALS = 2 * COLUMNS - 1;
    localparam BOARD_BITS = COLUMNS + LEVEL_BITS + 2 * DIAGONALS;
    localparam SHIFTS_BITS = AHEAD * SHIFT_BITS;
    localparam NODE_BITS = CHOOSE_ROWS * SHIFTS_BITS + 1 + COLUMNS + BOARD_BITS;
    localparam integer COMPLEMENT = 15;  // of a column's four bits
    localparam integer BEFORE_LIST = -TAIL_ROWS - 1;

    // For a child of each level: the row of its newest queen, and the rows that it looks ahead to.
    (* no_rw_check *)
    reg [ROW_BITS+AHEAD_BITS-1:0] list[0:2**(LEVEL_BITS+SPARE_LIST)-1];
    reg [ROW_BITS+AHEAD_BITS-1:0] newest_rows_q;
    reg [LEVEL_BITS-1:0] top_level_q, held_level_q;
    reg appended_q, half_q;  // the half that is written
    wire [LEVEL_BITS:0] write_place = {half_q, top_level_q};
    wire [LEVEL_BITS:0] read_place = {half_q == start_i, held_level_q};
    wire unused_halves = ^{write_place, read_place};

    always @(posedge clk_i) begin
        appended_q <= append_i;
        if (append_i) newest_rows_q <= {row_i, newest_rows_q[ROW_BITS+:AHEAD_BITS]};
        if (new_list_i) top_level_q <= BEFORE_LIST[LEVEL_BITS-1:0];
        else if (append_i) top_level_q <= top_level_q + 1'b1;
        if (appended_q) list[write_place[LEVEL_BITS+SPARE_LIST-1:0]] <= newest_rows_q;
        half_q <= !rst_i && half_q != start_i;
    end

    // A node is {its rows' shifts if they are chosen, single, open squares, board}. A board is {free
    // columns, level, diagonals}, with the level of the node's children, as nothing needs its own.
    wire take, popped, popped_single, holds, stack_active;
    wire [NODE_BITS-1:0] child, parent, held;
    wire [COLUMNS-1:0] popped_open, held_columns, queen;
    wire [LEVEL_BITS-1:0] popped_level;
    wire [2*DIAGONALS-1:0] held_diagonals;
    wire [LEVEL_BITS+2*DIAGONALS-1:0] judged_diagonals;  // with the level on top
    wire [3:0] column;
    reg for_stack_q;

    assign child[COLUMNS+BOARD_BITS:0] =
        {single_o, open_o[TAIL_ROWS*COLUMNS-1-:COLUMNS], columns_o, judged_diagonals};
    assign {popped_single, popped_open}   = parent[BOARD_BITS+:COLUMNS+1];
    assign popped_level                   = parent[2*DIAGONALS+:LEVEL_BITS];
    assign {held_columns, held_diagonals} = {held[BOARD_BITS-1-:COLUMNS], held[2*DIAGONALS-1:0]};

    nq_stack #(
        .DATA_BITS   (NODE_BITS),
        .ADDRESS_BITS(STACK_BITS),
        .RAM_LATENCY (RAM_LATENCY)
    ) stack (
        .clk_i       (clk_i),
        .rst_i       (rst_i),
        .push_i      (for_stack_q),
        .data_i      (child),
        .advance_i   (take),
        .next_valid_o(popped),
        .next_o      (parent),
        .slow_i      (1'b0),
        .valid_o     (holds),
        .data_o      (held),
        .active_o    (stack_active),
        .overflow_o  (overflow_o)
    );

    nq_picker #(
        .COLUMNS(COLUMNS)
    ) picker (
        .clk_i   (clk_i),
        .go_i    (room_i),
        .park_i  (1'b0),
        .take_o  (take),
        .open_i  (popped_open),
        .single_i(popped_single || !popped),
        .queen_o (queen),
        .column_o(column)
    );

    // One set of registers for each step, named after the step that fills it.
    reg picked_q, aimed_q, placed_q, windowed_q, opened_q;
    reg picked_root_q, aimed_root_q, aimed_enters_q;
    reg placed_tail_q, windowed_tail_q, opened_tail_q;
    reg [COLUMNS-1:0] picked_columns_q, aimed_columns_q, placed_columns_q;
    reg [COLUMNS-1:0] windowed_columns_q, opened_columns_q;
    reg [LEVEL_BITS-1:0] picked_level_q, aimed_level_q, placed_level_q;
    reg [2*DIAGONALS-1:0] picked_diagonals_q, aimed_diagonals_q, placed_diagonals_q;
    reg [ROW_BITS+AHEAD_BITS-1:0] listed_rows_q;
    reg [AHEAD-1:0] aimed_frees_q, placed_excuses_q, windowed_excuses_q;
    reg [SHIFTS_BITS-1:0] aimed_shifts_q;
    reg [3:0] column_q;
    reg [SHIFT_BITS:0] rising_q;
    reg [SHIFT_BITS+1:0] falling_q;  // bit 0 only brings in the carry

    wire [SHIFTS_BITS+SHIFT_BITS-1:0] listed_shifts, picked_shifts, newest_shifts;
    wire [AHEAD:0] frees;
    wire [SHIFT_BITS-1:0] own_shift = picked_shifts[SHIFTS_BITS+:SHIFT_BITS];
    wire [5:0] wide_column = {2'b0, column_q};
    wire next_free = aimed_frees_q[AHEAD-1];
    wire [2*DIAGONALS-1:0] queen_diagonals;
    wire [AHEAD*COLUMNS-1:0] open;
    wire [AHEAD-1:0] excuses;
    wire unused_bits = ^{parent, held, wide_column, falling_q, listed_shifts, newest_shifts};

    genvar i;
    generate
        for (i = 0; i <= AHEAD; i = i + 1) begin : listed
            assign {frees[i], listed_shifts[i*SHIFT_BITS+:SHIFT_BITS]} =
                listed_rows_q[i*ROW_BITS+:ROW_BITS];
            assign newest_shifts[i*SHIFT_BITS+:SHIFT_BITS] = newest_rows_q[i*ROW_BITS+:SHIFT_BITS];
        end

        for (i = 0; i < DIAGONALS; i = i + 1) begin : diagonals
            // falling_q is too large by a constant, because it adds the column's complement.
            localparam integer FALLING = i + 17 - COLUMNS;
            assign queen_diagonals[i]           = rising_q == i;
            assign queen_diagonals[DIAGONALS+i] = falling_q[SHIFT_BITS+1:1] == FALLING[SHIFT_BITS:0];
        end

        for (i = 0; i < AHEAD; i = i + 1) begin : ahead
            nq_open_squares #(
                .COLUMNS   (COLUMNS),
                .SHIFT_BITS(SHIFT_BITS)
            ) row (
                .clk_i      (clk_i),
                .shift_i    (aimed_shifts_q[i*SHIFT_BITS+:SHIFT_BITS]),
                .free_i     (aimed_frees_q[i]),
                .diagonals_i(placed_diagonals_q),
                .columns_i  (windowed_columns_q),
                .open_o     (open[i*COLUMNS+:COLUMNS])
            );

            // Padding has no squares, and a node's columns say nothing about the other part.
            assign excuses[i] = i == AHEAD - 1 ? padded_i && next_free :
                padded_i || aimed_frees_q[i] != next_free;
        end
    endgenerate

    // The child that is judged, and the place where it goes.
    wire is_judged, passes, is_for_tail, single;
    wire [COLUMNS-1:0] child_columns;
    wire [AHEAD*COLUMNS-1:0] child_open;
    wire unused_extra_row = ^child_open;

    // The shift of each of the tail's rows, less that of the last.
    function [5*(TAIL_ROWS-1)-1:0] gaps_of(input [TAIL_ROWS*SHIFT_BITS-1:0] shifts);
        integer upper;
        for (upper = 1; upper < TAIL_ROWS; upper = upper + 1)
            gaps_of[5*(upper-1)+:5] = {{5 - SHIFT_BITS{1'b0}}, shifts[upper*SHIFT_BITS+:SHIFT_BITS]} -
                {{5 - SHIFT_BITS{1'b0}}, shifts[0+:SHIFT_BITS]};
    endfunction

    generate
        if (CHOOSE_ROWS != 0) begin : chosen
            // A node carries the shifts that it looked ahead to, and the list adds one for its child.
            wire [SHIFTS_BITS-1:0] shifts;
            reg [SHIFTS_BITS-1:0] picked_shifts_q, placed_shifts_q, windowed_shifts_q, shifts_q;
            reg [COLUMNS-1:0] columns_q;
            reg valid_q, tail_q;

            always @(posedge clk_i) begin
                picked_shifts_q <= start_i ? newest_shifts[SHIFT_BITS+:SHIFTS_BITS] :
                    held[NODE_BITS-1-:SHIFTS_BITS];
                {placed_shifts_q, windowed_shifts_q} <= {aimed_shifts_q, placed_shifts_q};
                shifts_q <= shifts;
                {valid_q, tail_q, columns_q} <= {opened_q, opened_tail_q, opened_columns_q};
            end

            nq_row_choice #(
                .COLUMNS   (COLUMNS),
                .SHIFT_BITS(SHIFT_BITS),
                .ROWS      (AHEAD)
            ) choice (
                .clk_i    (clk_i),
                .shifts_i (windowed_shifts_q),
                .open_i   (open),
                .excused_i(windowed_excuses_q),
                .shifts_o (shifts),
                .open_o   (child_open),
                .single_o (single),
                .passes_o (passes)
            );

            assign child[NODE_BITS-1-:SHIFTS_BITS] = shifts_q;
            assign gaps_o = gaps_of(shifts_q[SHIFTS_BITS-1-:TAIL_ROWS*SHIFT_BITS]);
            assign picked_shifts = {picked_shifts_q, listed_shifts[SHIFT_BITS-1:0]};
            assign {is_judged, is_for_tail, child_columns} = {valid_q, tail_q, columns_q};
        end else begin : in_order
            reg [AHEAD*COLUMNS-1:0] open_q;
            reg [AHEAD-1:0] excuses_q;
            reg [5*(TAIL_ROWS-1)-1:0] gaps_q;
            wire [AHEAD-1:0] has_open;
            wire [2*AHEAD-1:0] has_several;
            wire unused_lower_rows = ^has_several;

            for (i = 0; i < AHEAD; i = i + 1) begin : counted
                nq_open_summary #(
                    .COLUMNS(COLUMNS)
                ) summary (
                    .open_i   (open_q[i*COLUMNS+:COLUMNS]),
                    .excused_i(excuses_q[i]),
                    .any_o    (has_open[i]),
                    .several_o(has_several[2*i+:2])
                );
            end

            always @(posedge clk_i) begin
                {open_q, excuses_q} <= {open, windowed_excuses_q};
                if (top_level_q == 0) gaps_q <= gaps_of(newest_shifts[SHIFTS_BITS-1:0]);
            end

            assign {picked_shifts, child_open, gaps_o} = {listed_shifts, open_q, gaps_q};
            assign {passes, single} = {&has_open, has_several[2*AHEAD-1-:2] == 0};
            assign {is_judged, is_for_tail, child_columns} = {opened_q, opened_tail_q, opened_columns_q};
        end
    endgenerate

    always @(posedge clk_i) begin
        // While there is no node, the root's level stands ready, whether or not the tail has room.
        if (take || !holds) held_level_q <= popped ? popped_level : top_level_q;

        {picked_q, picked_root_q, column_q}  <= {start_i || (holds && room_i), start_i, column};
        {picked_level_q, picked_diagonals_q} <= {held_level_q, held_diagonals};
        picked_columns_q                     <= held_columns & ~queen;
        listed_rows_q                        <= list[read_place[LEVEL_BITS+SPARE_LIST-1:0]];

        {aimed_q, aimed_root_q, aimed_frees_q} <= {picked_q, picked_root_q, frees[AHEAD-1:0]};
        {aimed_columns_q, aimed_level_q}       <= {picked_columns_q, picked_level_q};
        {aimed_diagonals_q, aimed_shifts_q}    <= {picked_diagonals_q, picked_shifts[SHIFTS_BITS-1:0]};
        aimed_enters_q <= frees[AHEAD-1] && !frees[AHEAD];
        rising_q  <= wide_column[SHIFT_BITS:0] + {1'b0, own_shift};
        falling_q <= {wide_column[SHIFT_BITS:0] ^ COMPLEMENT[SHIFT_BITS:0], 1'b1} +
            {1'b0, own_shift, !frees[AHEAD]};

        {placed_q, placed_tail_q} <= {aimed_q, aimed_level_q == 0};
        placed_level_q            <= aimed_level_q - 1'b1;
        placed_diagonals_q <= (aimed_diagonals_q | queen_diagonals) & {2 * DIAGONALS{!aimed_root_q}};
        placed_columns_q <= aimed_enters_q ? free_columns_i :
            aimed_root_q ? fixed_columns_i : aimed_columns_q;

        {windowed_q, opened_q}                 <= {placed_q, windowed_q};
        {placed_excuses_q, windowed_excuses_q} <= {excuses, placed_excuses_q};
        {windowed_tail_q, opened_tail_q}       <= {placed_tail_q, windowed_tail_q};
        {windowed_columns_q, opened_columns_q} <= {placed_columns_q, windowed_columns_q};
        // A child for the tail has no extra row to look at.
        if (AHEAD > TAIL_ROWS && placed_tail_q) windowed_excuses_q[0] <= 1'b1;

        {push_o, for_stack_q} <= {is_for_tail, !is_for_tail} & {2{is_judged && passes}};
        single_o              <= single || (padded_i && is_for_tail);
        {columns_o, open_o}   <= {child_columns, child_open[AHEAD*COLUMNS-1-:TAIL_ROWS*COLUMNS]};

        active_o <= stack_active ||
            |{start_i, picked_q, aimed_q, placed_q, windowed_q, opened_q, is_judged, for_stack_q, push_o};
    end

    nq_delay #(
        .DATA_BITS(LEVEL_BITS + 2 * DIAGONALS),
        .RAM_BITS (DELAY_RAM_BITS),
        .CLOCKS   (3 + CHOOSE_ROWS)
    ) until_judged (
        .clk_i (clk_i),
        .data_i({placed_level_q, placed_diagonals_q}),
        .data_o(judged_diagonals)
    );
endmodule
