// Replaces rtl/nq_constant.v on the ECP5. With the value held in LUTs, another CLOCK_MHZ changes
// no cell and no wire, so a layout that took twenty minutes to find keeps its timing.
module nq_constant #(
    parameter WIDTH = 8,
    parameter VALUE = 0
) (
    output wire [WIDTH-1:0] value_o
);
    genvar i;
    generate
        for (i = 0; i < WIDTH; i = i + 1) begin : bits
            (* keep *)
            LUT4 #(.INIT({16{VALUE[i]}})) lut (.A(1'b0), .B(1'b0), .C(1'b0), .D(1'b0), .Z(value_o[i]));
        end
    endgenerate
endmodule
