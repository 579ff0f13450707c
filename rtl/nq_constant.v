// A constant that depends on the clock's frequency. A chip family may replace this file with one
// that hides the value from synthesis (see rtl/ecp5).
module nq_constant #(
    parameter WIDTH = 8,
    parameter VALUE = 0
) (
    output wire [WIDTH-1:0] value_o
);
    assign value_o = VALUE[WIDTH-1:0];
endmodule
