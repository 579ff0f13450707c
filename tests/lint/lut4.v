// Stands in for the ECP5's LUT when a wrapper is linted.
module LUT4 #(
    parameter [15:0] INIT = 0
) (
    input  wire A, B, C, D,
    output wire Z
);
    assign Z = INIT[{D, C, B, A}];
endmodule
