// One stage of the tail: takes nodes with ROWS rows left and places the queen of the next one.
//
// A node is {the columns still free, the open squares of each row}, with the next row highest.
// The stage makes one child per clock, and drops it if one of its rows has no open square.
// A row that is not `real` only pads a unit with too few rows. It gives one child and no queen.
module nq_tail_row #(
    parameter COLUMNS = 10,
    parameter ROWS    = 3,  // at least 2
    parameter CHOOSES = 0   // which of a child's two rows goes first; only if ROWS is 3
) (
    input  wire                        clk_i,
    input  wire                        rst_i,
    input  wire [            ROWS-1:0] real_i,       // holds while the stage is active
    // From the queue above. For `single` and `park`, see nq_picker.
    output wire                        take_o,
    input  wire                        valid_i,
    input  wire                        single_i,
    input  wire                        park_i,
    input  wire [(ROWS+1)*COLUMNS-1:0] node_i,
    output wire [(ROWS-1)*COLUMNS-1:0] held_rest_o,  // the lower rows of the node last taken
    input  wire                        take_gaps_i,  // with each node, or once for many
    input  wire [          5*ROWS-1:0] gaps_i,       // each row's shift less the last row's
    // The columns of each child, and one step later those in which its rows may stay open.
    output wire [         COLUMNS-1:0] columns_o,
    input  wire [         COLUMNS-1:0] wanted_i,
    // To the queue below. The stage holds still while that has no room, but a choice of rows
    // takes two more clocks and does not wait.
    output wire                        push_o,
    output wire [                 1:0] several_o,    // see nq_open_summary
    output wire [    ROWS*COLUMNS-1:0] node_o,
    output wire [      5*(ROWS-1)-1:0] gaps_o,
    input  wire                        room_i,
    output reg                         active_o      // held a node one clock ago
);
    localparam REST = (ROWS - 1) * COLUMNS;

    wire [COLUMNS-1:0] queued_columns, queued_open, queen;
    wire [REST-1:0] queued_rest;
    wire [3:0] column;
    assign {queued_columns, queued_open, queued_rest} = node_i;

    reg holds_q, picked_q, aimed_q, made_q;
    reg [COLUMNS-1:0] held_columns_q, picked_columns_q, aimed_columns_q, made_columns_q;
    reg [REST-1:0] held_rest_q, picked_rest_q, aimed_rest_q, made_rest_q;
    reg [5*ROWS-1:0] held_gaps_q;
    reg [5*(ROWS-1)-1:0] picked_gaps_q, aimed_gaps_q, made_gaps_q;
    reg [3:0] column_q;

    nq_picker #(
        .COLUMNS(COLUMNS)
    ) picker (
        .clk_i   (clk_i),
        .go_i    (room_i),
        .park_i  (park_i),
        .take_o  (take_o),
        .open_i  (queued_open),
        .single_i(single_i),
        .queen_o (queen),
        .column_o(column)
    );

    wire [REST-1:0] attacked;
    wire choosing;

    genvar row, i;
    generate
        for (row = 0; row < ROWS - 1; row = row + 1) begin : rows
            // The queen's diagonals meet this row in two columns of the same parity. So each is
            // compared with pairs of columns, and the lowest bit chooses within the pair.
            reg [4:0] gap_q;
            wire [4:0] left = {1'b0, column_q} - gap_q, right = {1'b0, column_q} + gap_q;
            wire unused_parity = left[0];
            reg [3:0] left_pair_q, right_pair_q;
            reg [1:0] parity_q;

            always @(posedge clk_i)
                if (room_i) begin
                    gap_q <= held_gaps_q[5*ROWS-1-:5] - held_gaps_q[5*row+:5];
                    {left_pair_q, right_pair_q} <= {left[4:1], right[4:1]};
                    parity_q <= {right[0], !right[0]} & {2{real_i[ROWS-1]}};
                end

            for (i = 0; i < COLUMNS; i = i + 1) begin : squares
                assign attacked[row*COLUMNS+i] = parity_q[i%2] &&
                    (left_pair_q == i / 2 || right_pair_q == i / 2);
            end
        end

        if (CHOOSES) begin : chosen
            // Only the distance between two rows matters, so the gap need not follow them.
            reg [1:0] valid_q;
            wire [1:0] unused_shifts;
            wire single, passes;

            nq_row_choice #(
                .COLUMNS   (COLUMNS),
                .SHIFT_BITS(1),
                .ROWS      (2)
            ) choice (
                .clk_i    (clk_i),
                .shifts_i (2'b0),
                .open_i   (made_rest_q),
                .excused_i({2{!real_i[1]}}),
                .shifts_o (unused_shifts),
                .open_o   (node_o[0+:REST]),
                .single_o (single),
                .passes_o (passes)
            );

            nq_delay #(
                .DATA_BITS(COLUMNS + 5 * (ROWS - 1)),
                .CLOCKS   (2)
            ) until_chosen (
                .clk_i (clk_i),
                .data_i({made_columns_q, made_gaps_q}),
                .data_o({node_o[REST+:COLUMNS], gaps_o})
            );

            always @(posedge clk_i) valid_q <= {valid_q[0], room_i && made_q};
            assign {push_o, several_o, choosing} = {valid_q[1] && passes, 1'b0, !single, |valid_q};
        end else begin : in_order
            wire [ROWS-2:0] has_open;
            wire [2*ROWS-3:0] has_several;
            wire unused_lower_rows = ^has_several;

            for (row = 0; row < ROWS - 1; row = row + 1) begin : counted
                nq_open_summary #(
                    .COLUMNS(COLUMNS)
                ) summary (
                    .open_i   (made_rest_q[row*COLUMNS+:COLUMNS]),
                    .excused_i(!real_i[row]),
                    .any_o    (has_open[row]),
                    .several_o(has_several[2*row+:2])
                );
            end

            assign {node_o, gaps_o}      = {made_columns_q, made_rest_q, made_gaps_q};
            assign {several_o, choosing} = {has_several[2*ROWS-3-:2], 1'b0};
            assign push_o                = &has_open && (room_i && made_q);
        end
    endgenerate

    always @(posedge clk_i) begin
        if (take_o) {holds_q, held_columns_q, held_rest_q} <= {valid_i, queued_columns, queued_rest};
        if (take_gaps_i) held_gaps_q <= gaps_i;
        if (room_i) begin
            {picked_q, picked_rest_q, column_q} <= {holds_q, held_rest_q, column};
            picked_columns_q <= held_columns_q & ~(queen & {COLUMNS{real_i[ROWS-1]}});
            picked_gaps_q    <= held_gaps_q[5*(ROWS-1)-1:0];

            {aimed_q, aimed_columns_q} <= {picked_q, picked_columns_q};
            {aimed_rest_q, aimed_gaps_q} <= {picked_rest_q, picked_gaps_q};

            {made_q, made_columns_q, made_gaps_q} <= {aimed_q, aimed_columns_q, aimed_gaps_q};
            made_rest_q <= aimed_rest_q & {ROWS - 1{aimed_columns_q & wanted_i}} & ~attacked;
        end
        active_o <= holds_q || picked_q || aimed_q || made_q || choosing;
        if (rst_i) holds_q <= 1'b0;
    end

    assign {held_rest_o, columns_o} = {held_rest_q, picked_columns_q};
endmodule
