// Stands in for the generated PLL when a board's top is linted.
module pll (
    input  wire clock_in,
    output wire clock_out,
    output wire locked
);
    assign {clock_out, locked} = {clock_in, 1'b1};
endmodule
