// How often a pattern of odd columns counts, CLOCKS clocks later (docs/methods.md). On an odd board
// that is once. On an even board the pattern is first complemented if its top bit is not Ce's, and
// it then counts twice if it is below Ce, once if it is equal, and else not at all.
module nq_column_weight #(
    parameter COLUMNS = 10,
    parameter CLOCKS  = 5   // or 6
) (
    input  wire               clk_i,
    input  wire               odd_board_i,
    input  wire [COLUMNS-1:0] lines_i,         // the columns that the board has
    input  wire [COLUMNS-1:0] even_columns_i,  // Ce
    input  wire [COLUMNS-1:0] pattern_i,
    input  wire               wanted_i,        // one clock before weight_o; else the weight is 0
    output reg  [        1:0] weight_o
);
    wire complement = pattern_i[COLUMNS-1] != even_columns_i[COLUMNS-1];
    wire [15:0] even = {{16 - COLUMNS{1'b0}}, even_columns_i};

    reg [COLUMNS-2:0] differs_q;
    reg [3:0] group_differs_q, group_below_q;
    reg below_q, equal_q;
    reg [1:0] weight_q, later_q;
    wire [15:0] differs = {{17 - COLUMNS{1'b0}}, differs_q};
    wire unused_top = lines_i[COLUMNS-1];

    // Of four places, the highest that differs decides.
    function decided(input [3:1] differ, input [3:0] below);
        decided = differ[3] ? below[3] : differ[2] ? below[2] : differ[1] ? below[1] : below[0];
    endfunction

    integer i;
    always @(posedge clk_i) begin
        differs_q <= lines_i[COLUMNS-2:0] &
            (pattern_i[COLUMNS-2:0] ^ {COLUMNS - 1{complement}} ^ even_columns_i[COLUMNS-2:0]);
        for (i = 0; i < 4; i = i + 1) begin
            group_differs_q[i] <= differs[4*i+:4] != 0;
            group_below_q[i]   <= decided(differs[4*i+1+:3], even[4*i+:4]);
        end
        below_q  <= decided(group_differs_q[3:1], group_below_q);
        equal_q  <= group_differs_q == 0 || odd_board_i;
        weight_q <= {below_q && !equal_q, equal_q};
        later_q  <= weight_q;
        weight_o <= (CLOCKS == 5 ? weight_q : later_q) & {2{wanted_i}};
    end
endmodule
