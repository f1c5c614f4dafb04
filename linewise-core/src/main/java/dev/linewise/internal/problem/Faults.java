package dev.linewise.internal.problem;

import dev.linewise.BadRecord;
import dev.linewise.internal.bytes.Wire;

/** Moves faults between lines and between processes. */
public final class Faults {
  private Faults() {}

  public static BadRecord onLine(BadRecord fault, long line) {
    return new BadRecord(
        fault.file(),
        line,
        fault.reason(),
        fault.text(),
        fault.field(),
        fault.rule(),
        fault.advice());
  }

  public static Wire.Writer write(BadRecord fault, Wire.Writer out) {
    return out.text(fault.file())
        .number(fault.line())
        .text(fault.reason())
        .text(fault.text())
        .optionalText(fault.field())
        .text(fault.rule())
        .text(fault.advice());
  }

  public static BadRecord read(Wire.Reader in) {
    return new BadRecord(
        in.text(), in.number(), in.text(), in.text(), in.optionalText(), in.text(), in.text());
  }
}
