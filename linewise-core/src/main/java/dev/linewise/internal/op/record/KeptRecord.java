package dev.linewise.internal.op.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.BadRecord;
import dev.linewise.LineRecord;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.OnError;
import dev.linewise.internal.column.RecordDetails;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.query.input.InputFile;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record that owns a copy of its bytes, and so holds no batch in memory. It never changes, and
 * threads may share it. Its fields are decoded when they are asked for, by a {@link
 * KeptRecordDecoder}.
 */
final class KeptRecord implements LineRecord {
  final InputFile file;
  final byte[] bytes;

  /** Where the record lay in its batch, which is what its details count from. */
  final int place;

  final @Nullable RecordDetails details;

  /** Which of the record's rows this is, where {@code explode} gave it several. */
  final int row;

  /** Why the record is bad, under {@code on-error=keep}. */
  final @Nullable Problem problem;

  private final long line;
  private final long number;
  private final long offset;
  private final KeptRecordDecoder decoder;

  /** It shares the bytes of the {@code previous} one, if that is a row of the same record. */
  KeptRecord(
      InputFile file,
      Batch batch,
      int index,
      KeptRecordDecoder decoder,
      @Nullable KeptRecord previous) {
    this.file = file;
    this.decoder = decoder;
    place = batch.start(index);
    bytes =
        previous != null && previous.offset == batch.offset(index) && previous.file.equals(file)
            ? previous.bytes
            : Arrays.copyOfRange(batch.bytes(), place, batch.end(index));
    details = batch.copyOfDetails(index);
    row = batch.rowInRecord(index);
    problem = batch.problem(index);
    line = batch.line(index);
    number = batch.number(index);
    offset = batch.offset(index);
  }

  @Override
  public String file() {
    return file.name();
  }

  @Override
  public @Nullable String input() {
    return file.input();
  }

  @Override
  public long line() {
    return line;
  }

  @Override
  public long endLine() {
    return decoder.view(this).endLine();
  }

  @Override
  public long number() {
    return number;
  }

  @Override
  public long offset() {
    return offset;
  }

  @Override
  public String text() {
    return new String(bytes, UTF_8);
  }

  @Override
  public @Nullable String field(String name) {
    return decoder.view(this).field(name);
  }

  @Override
  public boolean hasValue(String name) {
    return decoder.view(this).hasValue(name);
  }

  @Override
  public BigDecimal decimalField(String name) {
    return decoder.view(this).decimalField(name);
  }

  @Override
  public long longField(String name) {
    return decoder.view(this).longField(name);
  }

  @Override
  public double doubleField(String name) {
    return decoder.view(this).doubleField(name);
  }

  @Override
  public boolean booleanField(String name) {
    return decoder.view(this).booleanField(name);
  }

  @Override
  public LocalDate dateField(String name) {
    return decoder.view(this).dateField(name);
  }

  @Override
  public LocalDateTime dateTimeField(String name) {
    return decoder.view(this).dateTimeField(name);
  }

  @Override
  public Instant instantField(String name) {
    return decoder.view(this).instantField(name);
  }

  @Override
  public Instant instantField(String name, ZoneId zone) {
    return decoder.view(this).instantField(name, zone);
  }

  @Override
  public void reject(String reason) {
    BadRecord bad = new BadRecord(file(), line, reason, text());
    switch (OnError.of(file.options())) {
      case FAIL -> throw bad.toException();
      case SKIP -> decoder.skip(this, bad);
      case KEEP -> {}
    }
  }

  @Override
  public List<String> fieldNames() {
    return file.fields().names();
  }

  @Override
  public LineRecord copy() {
    return this;
  }

  @Override
  public String toString() {
    return text();
  }
}
