// The stages that place all but the last queen of a node with ROWS rows left, each behind a queue.
//
// The loop may run any number of searches ahead. Each begins with a marker, at which the first stage
// waits until the old search has left the tail and the leaves. In place of its lower rows a marker
// has a note of what holds for its whole search.
module nq_tail #(
    parameter COLUMNS      = 10,  // at least 7, for the note
    parameter ROWS         = 3,
    parameter CHOOSE_ROWS  = 1,
    parameter CHOOSE_AGAIN = 0,  // between the last two rows
    parameter BACKLOG_BITS = 4,
    parameter QUEUE_BITS   = 4,
    parameter RAM_LATENCY  = 1
) (
    input  wire                        clk_i,
    input  wire                        rst_i,
    // The searches.
    input  wire                        search_i,          // one begins in the loop
    input  wire [            ROWS-1:0] real_i,            // its rows: see nq_tail_row
    output reg                         marker_held_o,     // the first stage has come to a marker
    input  wire                        switch_i,          // lets that search begin
    output wire                        last_is_real_o,
    // From nq_row_loop.
    input  wire                        push_i,
    input  wire                        single_i,
    input  wire [(ROWS+1)*COLUMNS-1:0] node_i,
    input  wire [      5*(ROWS-1)-1:0] gaps_i,
    output wire                        room_o,
    // Those of the last nq_tail_row.
    output wire [         COLUMNS-1:0] columns_o,
    input  wire [         COLUMNS-1:0] wanted_i,
    output wire                        push_o,
    output wire [                 1:0] several_o,
    output wire [       2*COLUMNS-1:0] node_o,
    input  wire                        room_i,
    // A node was held one clock ago.
    output wire                        backlog_active_o,  // in the first queue
    output wire                        active_o           // anywhere else
);
    localparam NOTE_BITS = CHOOSE_ROWS != 0 ? ROWS : ROWS + 5 * (ROWS - 1);  // {gaps, real rows}

    wire [ROWS:1] pushes, rooms;  // of the nodes with so many rows left
    wire [ROWS:2] queue_actives, stage_actives;
    reg [ROWS:2] queue_actives_q;
    reg [ROWS-1:0] real_q;

    genvar i;
    generate
        for (i = ROWS; i >= 2; i = i - 1) begin : rows
            localparam IS_FIRST = i == ROWS;
            localparam NODE_BITS = (i + 1) * COLUMNS;
            localparam GAP_BITS = 5 * (i - 1);  // the last row's gap is 0
            localparam SEVERAL_BITS = IS_FIRST ? 1 : 2;
            localparam ENTRY = CHOOSE_ROWS * GAP_BITS + SEVERAL_BITS + NODE_BITS;
            // A marker has an open square in a column that is not free, as no node can. A bit of its
            // own would cost another block RAM at width 20.
            localparam [NODE_BITS-1:0] COLUMN = 1 << i * COLUMNS, SQUARE = 1 << (i - 1) * COLUMNS;

            wire take, valid;
            wire [NODE_BITS-1:0] pushed, parent;
            wire [SEVERAL_BITS-1:0] pushed_several, several;
            wire [GAP_BITS-1:0] pushed_gaps, gaps, child_gaps;
            wire [ENTRY-1:0] newest, oldest;
            wire [NODE_BITS-COLUMNS-1:0] child;
            wire [1:0] child_several;
            wire [COLUMNS-1:0] child_columns;
            wire [(i-1)*COLUMNS-1:0] held_rest;
            wire is_marker = IS_FIRST && (parent & (COLUMN | SQUARE)) == SQUARE;
            wire unused_bits = ^{child_gaps[4:0], child_columns, held_rest};

            if (IS_FIRST) begin : first
                wire [GAP_BITS+ROWS-1:0] note = {pushed_gaps, real_i};
                wire [NODE_BITS-1:0] marked = node_i & ~COLUMN | SQUARE;
                wire unused_places = ^{note, marked};

                assign pushed = search_i ? {marked[NODE_BITS-1:NOTE_BITS], note[NOTE_BITS-1:0]} : node_i;
                assign {pushed_several, pushed_gaps} = {!single_i || search_i, gaps_i};
            end else begin : later
                assign {pushed, pushed_several} = {rows[i+1].child, rows[i+1].child_several};
                assign pushed_gaps              = rows[i+1].child_gaps[5+:GAP_BITS];
            end

            // Unless rows are chosen, a search's nodes all have the same gaps, which the note brings.
            assign newest[0+:SEVERAL_BITS+NODE_BITS] = {pushed_several, pushed};
            assign {several, parent}                 = oldest[0+:SEVERAL_BITS+NODE_BITS];
            if (CHOOSE_ROWS != 0) begin : chosen
                assign {newest[ENTRY-1-:GAP_BITS], gaps} = {pushed_gaps, oldest[ENTRY-1-:GAP_BITS]};
            end else if (IS_FIRST) begin : noted
                assign gaps = held_rest[ROWS+:GAP_BITS];
            end else begin : handed_down
                assign gaps = pushed_gaps;
            end

            nq_queue #(
                .DATA_BITS   (ENTRY),
                .ADDRESS_BITS(IS_FIRST ? BACKLOG_BITS : QUEUE_BITS),
                .SLACK       (IS_FIRST ? 6 + CHOOSE_ROWS : CHOOSE_AGAIN && i == 2 ? 2 : 0),
                .RAM_LATENCY (RAM_LATENCY)
            ) queue (
                .clk_i   (clk_i),
                .rst_i   (rst_i),
                .push_i  (pushes[i]),
                .data_i  (newest),
                .room_o  (rooms[i]),
                .take_i  (take),
                .valid_o (valid),
                .data_o  (oldest),
                .active_o(queue_actives[i])
            );

            nq_tail_row #(
                .COLUMNS(COLUMNS),
                .ROWS   (i),
                .CHOOSES(CHOOSE_AGAIN && i == 3)
            ) stage (
                .clk_i      (clk_i),
                .rst_i      (rst_i),
                .real_i     (real_q[i-1:0]),
                .take_o     (take),
                .valid_i    (valid && !is_marker),
                .single_i   (several == 0 || !(valid && (IS_FIRST || real_q[i-1]))),
                .park_i     (IS_FIRST && marker_held_o),
                .node_i     (parent),
                .held_rest_o(held_rest),
                .take_gaps_i(CHOOSE_ROWS != 0 ? take : !IS_FIRST || switch_i),
                .gaps_i     ({gaps, 5'd0}),
                .columns_o  (child_columns),
                .wanted_i   (i == 2 ? wanted_i : {COLUMNS{1'b1}}),
                .push_o     (pushes[i-1]),
                .several_o  (child_several),
                .node_o     (child),
                .gaps_o     (child_gaps),
                .room_i     (rooms[i-1]),
                .active_o   (stage_actives[i])
            );
        end
    endgenerate

    wire marker_taken = rows[ROWS].take && rows[ROWS].valid && rows[ROWS].is_marker;
    wire [ROWS:2] later_queues = queue_actives_q << 1;

    always @(posedge clk_i) begin
        marker_held_o   <= !rst_i && (marker_taken || (marker_held_o && !switch_i));
        queue_actives_q <= queue_actives;
        if (switch_i) real_q <= rows[ROWS].held_rest[ROWS-1:0];
    end

    assign {pushes[ROWS], room_o}         = {push_i || search_i, rooms[ROWS]};
    assign {push_o, rooms[1]}             = {pushes[1], room_i};
    assign {columns_o, several_o, node_o} = {rows[2].child_columns, rows[2].child_several, rows[2].child};
    assign last_is_real_o                 = real_q[0];
    assign {backlog_active_o, active_o}   = {queue_actives_q[ROWS], |{stage_actives, later_queues}};
endmodule
