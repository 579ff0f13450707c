// Chooses which of a node's next rows to fill first: the one with the fewest open squares, where
// four or more count alike. Two clocks later that row has risen to the top, as in one pass of a
// bubble sort. Of equal rows the highest wins.
module nq_row_choice #(
    parameter COLUMNS    = 10,
    parameter SHIFT_BITS = 4,
    parameter ROWS       = 3
) (
    input  wire                       clk_i,
    input  wire [ROWS*SHIFT_BITS-1:0] shifts_i,
    input  wire [   ROWS*COLUMNS-1:0] open_i,
    input  wire [           ROWS-1:0] excused_i,  // such a row counts as having many
    output wire [ROWS*SHIFT_BITS-1:0] shifts_o,
    output wire [   ROWS*COLUMNS-1:0] open_o,
    output wire                       single_o,   // the chosen row has one open square
    output wire                       passes_o    // every row has some
);
    localparam ROW_BITS = SHIFT_BITS + COLUMNS;
    localparam GROUPS = COLUMNS > 4 ? (COLUMNS + 3) / 4 : 2, HIGH = GROUPS / 2, LOW = GROUPS - HIGH;

    // The open squares less one, from the tallies of a row's two halves. Three in the high half count
    // as many, which is how a row is excused.
    function [1:0] beyond_one(input [1:0] high, input [1:0] low);
        case ({high, low})
            4'b00_00, 4'b00_01, 4'b01_00: beyond_one = 0;
            4'b00_10, 4'b01_01, 4'b10_00: beyond_one = 1;
            4'b00_11, 4'b01_10, 4'b10_01: beyond_one = 2;
            default:                      beyond_one = 3;
        endcase
    endfunction

    wire [ROWS-1:0] singles, passes;

    genvar i, j;
    generate
        for (i = 0; i < ROWS; i = i + 1) begin : rows
            wire [COLUMNS-1:0] open = open_i[i*COLUMNS+:COLUMNS];
            wire [2*GROUPS-1:0] groups;
            wire [1:0] high, low;
            wire [1:0] extra = beyond_one(high, low);
            wire [ROW_BITS-1:0] best;  // of this row and those below it
            reg [2*GROUPS-1:0] groups_q;
            reg [ROW_BITS-1:0] counted_q, compared_q;
            reg single_q, passes_q;

            nq_group_tallies #(.WIDTH(COLUMNS), .GROUPS(GROUPS)) count (.bits_i(open), .tallies_o(groups));
            nq_tally_sum #(.TALLIES(HIGH)) upper (.tallies_i(groups_q[2*LOW+:2*HIGH]), .tally_o(high));
            nq_tally_sum #(.TALLIES(LOW)) lower (.tallies_i(groups_q[0+:2*LOW]), .tally_o(low));

            always @(posedge clk_i) begin
                groups_q                <= groups | {{2{excused_i[i]}}, {2 * GROUPS - 2{1'b0}}};
                {counted_q, compared_q} <= {shifts_i[i*SHIFT_BITS+:SHIFT_BITS], open, counted_q};
                {single_q, passes_q}    <= {extra == 0, groups_q != 0};
            end
            assign {singles[i], passes[i]} = {single_q, passes_q};

            if (i == 0) begin : lowest
                assign best = compared_q;
            end else begin : higher
                reg [i-1:0] beaten_q;  // by each row below
                for (j = 0; j < i; j = j + 1) begin : rivals
                    always @(posedge clk_i) beaten_q[j] <= rows[j].extra < extra;
                end
                assign {best, shifts_o[(i-1)*SHIFT_BITS+:SHIFT_BITS], open_o[(i-1)*COLUMNS+:COLUMNS]} =
                    beaten_q != 0 ? {rows[i-1].best, compared_q} : {compared_q, rows[i-1].best};
            end
        end
    endgenerate

    assign {shifts_o[ROWS*SHIFT_BITS-1-:SHIFT_BITS], open_o[ROWS*COLUMNS-1-:COLUMNS]} = rows[ROWS-1].best;
    assign {single_o, passes_o} = {|singles, &passes};
endmodule
