// Sums a job's units by the colour split (docs/hardware.md).
//
//   unit stepper -> row loop -> tail -> leaves -> sum_o
//
// The loop searches the upper rows of a colour. Each of the last TAIL_ROWS rows, where most of the
// tree is, has a stage of its own: the very last in the leaves, and the others in the tail.
// The logic between two registers is written as three levels of LUTs, or as one carry chain.
`include "nq_colour_defaults.vh"

module nq_colour_engine #(
    parameter WIDTH          = 20,
    parameter TAIL_ROWS      = `NQ_TAIL_ROWS(WIDTH),
    parameter CHOOSE_ROWS    = `NQ_CHOOSE_ROWS(WIDTH),
    parameter BANKS          = `NQ_BANKS(WIDTH),
    parameter SPARE_TABLE    = `NQ_SPARE_TABLE(WIDTH),
    parameter ENTRY_BITS     = `NQ_ENTRY_BITS(WIDTH),
    parameter BACKLOG_BITS   = `NQ_BACKLOG_BITS(WIDTH),
    parameter QUEUE_BITS     = 4,
    parameter DELAY_RAM_BITS = 0,
    parameter STACK_BITS     = 9,
    parameter RAM_LATENCY    = 1
) (
    input  wire                        clk_i,
    input  wire                        rst_i,      // drops the job, if held for 48 clocks
    input  wire                        load_i,     // shifts bit_i into the job, during rst_i
    input  wire                        bit_i,
    input  wire                        start_i,
    output wire [ENTRY_BITS+BANKS-1:0] sum_o,      // the result is the total of these
    output reg                         active_o,   // from start_i until after the last sum_o
    output reg                         overflow_o  // an entry wrapped or a node was lost
);
    localparam EVEN = (WIDTH + 1) / 2, ODD = WIDTH / 2;  // lines of each parity
    localparam TAIL = ODD > 7 ? ODD : 7;  // columns: see nq_tail
    localparam SHIFT_BITS = $clog2(EVEN + 1);
    // No solution has more than four fifths of its queens on one colour.
    localparam LEVEL_BITS = WIDTH > 12 ? $clog2(4 * WIDTH / 5 - TAIL_ROWS + 1) : 3;
    localparam CHOSEN = CHOOSE_ROWS != 0 ? 1 : 0;
    // A choice among five rows would need a fourth level.
    localparam AHEAD = CHOOSE_ROWS == 2 && TAIL_ROWS < 4 ? TAIL_ROWS + 1 : TAIL_ROWS;

    wire odd_board, new_list, append, search, white, switch_search, marker_held;
    wire loop_push, loop_single, tail_room, tail_push, last_is_real, leaves_room;
    wire stepper_active, loop_active, backlog_active, tail_active, leaves_active;
    wire stack_overflow, table_overflow;
    wire [EVEN-1:0] even_columns, odd_lines, fixed_columns, free_columns;
    wire [SHIFT_BITS:0] row;
    wire [TAIL_ROWS-1:0] real_rows;
    wire [5*(TAIL_ROWS-1)-1:0] loop_gaps;
    wire [(TAIL_ROWS+1)*EVEN-1:0] loop_node;
    wire [(TAIL_ROWS+1)*TAIL-1:0] tail_node;
    wire [2*TAIL-1:0] last_node;
    wire [1:0] last_several;
    wire [TAIL-1:0] early_columns, wanted_columns;
    wire [ODD-1:0] last_pattern, open_pattern, early_pattern, wanted_pattern;
    reg [EVEN-1:0] fixed_columns_q;
    reg drained_q, searching_q;

    nq_unit_stepper #(
        .LINES     (EVEN),
        .SHIFT_BITS(SHIFT_BITS),
        .TAIL_ROWS (TAIL_ROWS)
    ) stepper (
        .clk_i        (clk_i),
        .rst_i        (rst_i),
        .load_i       (load_i),
        .bit_i        (bit_i),
        .start_i      (start_i),
        .active_o     (stepper_active),
        .columns_o    (even_columns),
        .odd_lines_o  (odd_lines),
        .odd_board_o  (odd_board),
        .may_list_i   (SPARE_TABLE != 0 || !loop_active),
        .new_list_o   (new_list),
        .append_o     (append),
        .row_o        (row),
        .may_search_i (!loop_active && tail_room),
        .search_o     (search),
        .white_o      (white),
        .real_o       (real_rows)
    );

    // A pattern has its outermost line in bit 0, while the search numbers the columns of a parity
    // from left to right. An odd board has one more even line than odd ones.
    wire [EVEN-1:0] even_lines = odd_board ? {1'b1, odd_lines[EVEN-1:1]} : odd_lines;
    wire unused_columns = ^{loop_node, last_node, early_columns};

    genvar i;
    generate
        for (i = 0; i < EVEN; i = i + 1) begin : lines
            localparam EVEN_PLACE = i % 2 == 0 ? i / 2 : EVEN - 1 - i / 2;
            localparam ODD_PLACE = EVEN - 1 - EVEN_PLACE;
            assign fixed_columns[EVEN_PLACE] = even_lines[i] && even_columns[i] != white;
            assign free_columns[ODD_PLACE]   = odd_lines[i] && ODD_PLACE < ODD;
            if (ODD_PLACE < ODD) begin : odd
                assign last_pattern[i-EVEN+ODD]  = last_node[TAIL+ODD_PLACE];
                assign open_pattern[i-EVEN+ODD]  = last_node[ODD_PLACE];
                assign early_pattern[i-EVEN+ODD] = early_columns[ODD_PLACE];
                assign wanted_columns[ODD_PLACE] = wanted_pattern[i-EVEN+ODD];
            end
        end
        for (i = 0; i <= TAIL_ROWS; i = i + 1) begin : fields
            assign tail_node[i*TAIL+:TAIL] = {{TAIL - ODD{1'b0}}, loop_node[i*EVEN+:ODD]};
        end
        for (i = ODD; i < TAIL; i = i + 1) begin : beyond_board
            assign wanted_columns[i] = 1'b0;
        end
    endgenerate

    nq_row_loop #(
        .COLUMNS       (EVEN),
        .SHIFT_BITS    (SHIFT_BITS),
        .LEVEL_BITS    (LEVEL_BITS),
        .TAIL_ROWS     (TAIL_ROWS),
        .AHEAD         (AHEAD),
        .CHOOSE_ROWS   (CHOSEN),
        .SPARE_LIST    (SPARE_TABLE),
        .DELAY_RAM_BITS(DELAY_RAM_BITS),
        .STACK_BITS    (STACK_BITS),
        .RAM_LATENCY   (RAM_LATENCY)
    ) loop (
        .clk_i          (clk_i),
        .rst_i          (rst_i),
        .new_list_i     (new_list),
        .append_i       (append),
        .row_i          (row),
        .start_i        (search),
        .fixed_columns_i(fixed_columns_q),
        .free_columns_i (free_columns),
        .padded_i       (!real_rows[TAIL_ROWS-1]),
        .push_o         (loop_push),
        .single_o       (loop_single),
        .columns_o      (loop_node[TAIL_ROWS*EVEN+:EVEN]),
        .open_o         (loop_node[0+:TAIL_ROWS*EVEN]),
        .room_i         (tail_room),
        .gaps_o         (loop_gaps),
        .active_o       (loop_active),
        .overflow_o     (stack_overflow)
    );

    nq_tail #(
        .COLUMNS     (TAIL),
        .ROWS        (TAIL_ROWS),
        .CHOOSE_ROWS (CHOSEN),
        .CHOOSE_AGAIN(CHOOSE_ROWS == 2),
        .BACKLOG_BITS(BACKLOG_BITS),
        .QUEUE_BITS  (QUEUE_BITS),
        .RAM_LATENCY (RAM_LATENCY)
    ) tail (
        .clk_i           (clk_i),
        .rst_i           (rst_i),
        .search_i        (search),
        .real_i          (real_rows),
        .marker_held_o   (marker_held),
        .switch_i        (switch_search),
        .last_is_real_o  (last_is_real),
        .push_i          (loop_push),
        .single_i        (loop_single),
        .node_i          (tail_node),
        .gaps_i          (loop_gaps),
        .room_o          (tail_room),
        .columns_o       (early_columns),
        .wanted_i        (wanted_columns),
        .push_o          (tail_push),
        .several_o       (last_several),
        .node_o          (last_node),
        .room_i          (leaves_room),
        .backlog_active_o(backlog_active),
        .active_o        (tail_active)
    );

    nq_last_row_filter #(
        .COLUMNS(ODD)
    ) filter (
        .clk_i         (clk_i),
        .odd_board_i   (odd_board),
        .lines_i       (odd_lines[EVEN-1-:ODD]),
        .even_columns_i(even_columns[EVEN-1-:ODD]),
        .move_i        (leaves_room),
        .columns_i     (early_pattern),
        .wanted_o      (wanted_pattern)
    );

    nq_leaves #(
        .COLUMNS    (ODD),
        .BANKS      (BANKS),
        .SPARE_TABLE(SPARE_TABLE),
        .ENTRY_BITS (ENTRY_BITS),
        .QUEUE_BITS (QUEUE_BITS),
        .RAM_LATENCY(RAM_LATENCY)
    ) leaves (
        .clk_i         (clk_i),
        .rst_i         (rst_i),
        .real_i        (last_is_real),
        .odd_board_i   (odd_board),
        .lines_i       (odd_lines[EVEN-1-:ODD]),
        .even_columns_i(even_columns[EVEN-1-:ODD]),
        .drained_i     (drained_q),
        .switch_o      (switch_search),
        .push_i        (tail_push),
        .several_i     (last_several),
        .columns_i     (last_pattern),
        .open_i        (open_pattern),
        .room_o        (leaves_room),
        .sum_o         (sum_o),
        .active_o      (leaves_active),
        .overflow_o    (table_overflow)
    );

    wire below_active = tail_active || leaves_active;

    always @(posedge clk_i) begin
        fixed_columns_q <= fixed_columns;
        drained_q       <= marker_held && !switch_search && !below_active;
        searching_q     <= loop_active || marker_held || backlog_active || below_active;
        active_o        <= start_i || stepper_active || searching_q;
        overflow_o      <= stack_overflow || table_overflow;
    end
endmodule
