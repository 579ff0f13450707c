// In a cover run this is the only assertion, and the solver must break it.
module goal (
    input wire reached_i
);
`ifdef COVER
    always @* assert (!reached_i);
`else
    wire unused = reached_i;
`endif
endmodule
