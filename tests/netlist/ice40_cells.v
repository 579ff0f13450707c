// Yosys has no model of the iCE40's PLL. The bench supplies the PLL's output frequency.
// verilator lint_off DECLFILENAME
// verilator lint_off UNUSED
`define PLL_MODEL(NAME, INPUT) \
    module NAME #( \
        parameter FEEDBACK_PATH = "", DIVR = 0, DIVF = 0, DIVQ = 0, FILTER_RANGE = 0, \
        parameter DELAY_ADJUSTMENT_MODE_FEEDBACK = "", DELAY_ADJUSTMENT_MODE_RELATIVE = "", \
        parameter PLLOUT_SELECT = "", SHIFTREG_DIV_MODE = 0, FDA_FEEDBACK = 0, FDA_RELATIVE = 0, \
        parameter ENABLE_ICEGATE = 0, TEST_MODE = 0 \
    ) ( \
        input  wire       INPUT, RESETB, BYPASS, EXTFEEDBACK, LATCHINPUTVALUE, SCLK, SDI, \
        input  wire [7:0] DYNAMICDELAY, \
        output wire       PLLOUTCORE, PLLOUTGLOBAL, SDO, \
        output reg        LOCK = 0 \
    ); \
        assign {PLLOUTCORE, PLLOUTGLOBAL, SDO} = {INPUT, INPUT, 1'b0}; \
        always @(posedge INPUT) LOCK <= RESETB && !BYPASS; \
    endmodule

`PLL_MODEL(SB_PLL40_PAD, PACKAGEPIN)
`PLL_MODEL(SB_PLL40_CORE, REFERENCECLK)
