// How many bits are set: 0, 1, 2, or 3 for any more. A balanced tree of four-input functions.
module nq_bit_tally #(
    parameter WIDTH = 20  // at most 32
) (
    input  wire [WIDTH-1:0] bits_i,
    output wire [      1:0] tally_o
);
    function [1:0] sum(input [1:0] a, input [1:0] b);
        sum = {a[1] | b[1] | (a[0] & b[0]), (a[0] ^ b[0]) | (a[1] & b[1]) | (&a) | (&b)};
    endfunction

    reg [63:0] tallies;
    integer span, i;

    always @* begin
        tallies = 0;
        for (i = 0; i < WIDTH; i = i + 1) tallies[2*i] = bits_i[i];
        for (span = 1; span < WIDTH; span = 2 * span)
            for (i = 0; i + span < WIDTH; i = i + 2 * span)
                tallies[2*i+:2] = sum(tallies[2*i+:2], tallies[2*(i+span)+:2]);
    end

    assign tally_o = tallies[1:0];
endmodule
