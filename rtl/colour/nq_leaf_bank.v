// Places the last queen, one leaf per clock, and takes the leaf to one bank of the table. A black
// leaf adds one to the entry of its columns. A white leaf reads the entry of the columns that it
// leaves to black, and gives that times its weight.
//
// A node is Co without the last queen, and the open squares of the last row. The queen flips one
// bit of Co, on for black and off for white. With two banks a node has only the open squares among
// the RANKED central columns, or only those among the outer ones.
module nq_leaf_bank #(
    parameter COLUMNS     = 10,
    parameter BANKS       = 1,
    parameter OPEN_BITS   = 10,
    parameter INDEX_BITS  = 8,
    parameter SPARE_TABLE = 1,
    parameter ENTRY_BITS  = 12,
    parameter QUEUE_BITS  = 4,
    parameter RAM_LATENCY = 1
) (
    input  wire                  clk_i,
    input  wire                  rst_i,
    // These hold still while the bank is active.
    input  wire                  white_i,
    input  wire                  real_i,          // the last row is not just padding
    input  wire                  odd_board_i,
    input  wire [   COLUMNS-1:0] lines_i,
    input  wire [   COLUMNS-1:0] even_columns_i,
    input  wire                  half_i,          // with a spare table, the one in use
    // Clears an entry, in the spare table if there is one. Never during a black search.
    input  wire                  clear_i,
    input  wire [INDEX_BITS-1:0] clear_index_i,
    // The nodes.
    input  wire                  push_i,
    input  wire [           1:0] several_i,     // see nq_open_summary
    input  wire                  outer_i,       // open_i stands for the outer columns
    input  wire [ OPEN_BITS-1:0] open_i,
    input  wire [   COLUMNS-1:0] pattern_i,
    output wire                  room_o,
    output reg  [  ENTRY_BITS:0] product_o,       // 0 but for a white leaf
    output reg                   active_o,        // held a node or a leaf one clock ago
    output wire                  overflow_o
);
    localparam RANKED = 9;
    localparam OUTER = COLUMNS > RANKED ? COLUMNS - RANKED : 0;

    wire take, queued, queued_outer, queue_active, table_active;
    wire [1:0] queued_several;
    wire [OPEN_BITS-1:0] queued_open, queen;
    wire [COLUMNS-1:0] queued_pattern, flip;
    wire [3:0] unused_column;

    reg holds_q, central_q, outer_q, leaf_q, ranked_q;
    reg [COLUMNS-1:0] held_pattern_q, pattern_q;
    reg [INDEX_BITS-1:0] index_q;
    reg [RAM_LATENCY+1:0] reads_q;

    nq_queue #(
        .DATA_BITS   (3 + OPEN_BITS + COLUMNS),
        .ADDRESS_BITS(QUEUE_BITS),
        .SLACK       (BANKS == 1 ? 0 : 2),
        .RAM_LATENCY (RAM_LATENCY)
    ) queue (
        .clk_i   (clk_i),
        .rst_i   (rst_i),
        .push_i  (push_i),
        .data_i  ({outer_i, several_i, open_i, pattern_i}),
        .room_o  (room_o),
        .take_i  (take),
        .valid_o (queued),
        .data_o  ({queued_outer, queued_several, queued_open, queued_pattern}),
        .active_o(queue_active)
    );

    nq_picker #(
        .COLUMNS(OPEN_BITS)
    ) picker (
        .clk_i   (clk_i),
        .go_i    (1'b1),
        .park_i  (1'b0),
        .take_o  (take),
        .open_i  (queued_open),
        .single_i(queued_several == 0 || !(queued && real_i)),
        .queen_o (queen),
        .column_o(unused_column)
    );

    // The index is the rank of the central columns, and above it the outer columns as they are, the
    // outermost on top. With two banks it leaves one out, since the bank tells their parity.
    wire [COLUMNS+RANKED-1:0] padded = {{RANKED{1'b0}}, pattern_q};
    wire [INDEX_BITS-1:0] index;
    wire unused_bits = ^{padded, outer_q};
    nq_column_rank central (.pattern_i(padded[OUTER+:RANKED]), .rank_o(index[6:0]));

    genvar i;
    generate
        for (i = 7; i < INDEX_BITS; i = i + 1) begin : outer
            assign index[i] = pattern_q[INDEX_BITS-1-i];
        end
        if (BANKS == 1) begin : whole
            assign flip = queen & {COLUMNS{central_q}};
        end else begin : split
            assign flip = {queen & {RANKED{central_q}}, queen[OUTER-1:0] & {OUTER{outer_q}}};
        end
    endgenerate

    wire [1:0] weight;
    wire [ENTRY_BITS-1:0] entry;
    wire [INDEX_BITS:0] address = {half_i, index_q}, clear_address = {!half_i, clear_index_i};
    wire unused_halves = ^{address, clear_address};

    nq_column_weight #(
        .COLUMNS(COLUMNS),
        .CLOCKS (RAM_LATENCY + 4)
    ) weigh (
        .clk_i         (clk_i),
        .odd_board_i   (odd_board_i),
        .lines_i       (lines_i),
        .even_columns_i(even_columns_i),
        .pattern_i     (pattern_q),
        .wanted_i      (reads_q[RAM_LATENCY+1]),
        .weight_o      (weight)
    );

    nq_tally_table #(
        .ADDRESS_BITS(INDEX_BITS + SPARE_TABLE),
        .ENTRY_BITS  (ENTRY_BITS),
        .RAM_LATENCY (RAM_LATENCY)
    ) tallies (
        .clk_i          (clk_i),
        .add_i          (ranked_q && !white_i),
        .address_i      (address[INDEX_BITS+SPARE_TABLE-1:0]),
        .entry_o        (entry),
        .clear_i        (clear_i),
        .clear_address_i(clear_address[INDEX_BITS+SPARE_TABLE-1:0]),
        .active_o       (table_active),
        .overflow_o     (overflow_o)
    );

    always @(posedge clk_i) begin
        if (take) begin
            {holds_q, held_pattern_q} <= {queued, queued_pattern};
            {central_q, outer_q}      <= {!queued_outer, queued_outer} & {2{real_i}};
        end
        {leaf_q, pattern_q} <= {holds_q, held_pattern_q ^ flip};
        {ranked_q, index_q} <= {leaf_q, index};

        reads_q <= {reads_q[RAM_LATENCY:0], ranked_q && white_i};
        product_o <= {entry, 1'b0} & {ENTRY_BITS + 1{weight[1]}} |
            {1'b0, entry} & {ENTRY_BITS + 1{weight[0]}};

        active_o <= |{queue_active, table_active, holds_q, leaf_q, ranked_q, reads_q, weight};
        if (rst_i) holds_q <= 1'b0;
    end
endmodule
