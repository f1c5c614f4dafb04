package dev.linewise.internal.query.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.linewise.DataException;
import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.time.TimeNotation;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.format.Format;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.Source;
import dev.linewise.internal.io.archive.Member;
import dev.linewise.internal.io.codec.Codecs;
import dev.linewise.internal.io.codec.Restart;
import dev.linewise.internal.io.storage.Storage;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.query.contract.Contract;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A file of a job, with how it is to be read. Making one reads nothing. Threads may share it. */
public final class InputFile {
  private final DataFile file;
  private final Storage storage;
  private final boolean namedCompressed;
  private final @Nullable String input;
  private final ReadOptions options;
  private final OptionSyntax optionSyntax;
  private final Format format;
  private final @Nullable Contract contract;
  private final FileBytes bytes;
  private final AtomicLong bytesRead = new AtomicLong();

  private volatile long rowsBefore = -1;
  private volatile @Nullable Runnable rowCounter;
  private volatile @Nullable FileLayout layout;
  private boolean unprovenCopy;

  /** The rest of a pipe whose preamble has been read. */
  private @Nullable InputStream unread;

  /** {@code input} is the name of the input that claimed the file, if one did. */
  public InputFile(
      DataFile file,
      Storage storage,
      @Nullable String input,
      ReadOptions options,
      OptionSyntax optionSyntax) {
    this.optionSyntax = optionSyntax;
    this.file = file;
    this.storage = storage;
    namedCompressed = Codecs.forName(file.name()) != null || storage.codec(file.name()) != null;
    this.input = input;
    format = Formats.choose(options, file.name(), namedCompressed);
    contract = Contract.of(options);
    this.options = completed(options, format, contract, file);
    format.check(options);
    bytes = new FileBytes(new CountingFile(file, bytesRead), storage, this.options, optionSyntax);
  }

  /**
   * Adds what the format and the contract set, and the file's own {@code as-of}, on which all tasks
   * must agree.
   */
  private static ReadOptions completed(
      ReadOptions set, Format format, @Nullable Contract contract, DataFile file) {
    ReadOptions all = format.defaults().toMap().isEmpty() ? set : set.orElse(format.defaults());
    all = contract == null ? all : contract.settle(all, format);
    if (all.isSet(Option.AS_OF)
        || !(TimeNotation.lacksYears(all) || (contract != null && contract.lacksYears(all)))) {
      return all;
    }
    Instant changed = Instant.ofEpochMilli(file.modifiedMillis());
    return all.with(Option.AS_OF, LocalDate.ofInstant(changed, ZoneOffset.UTC).toString());
  }

  /** This file, with these options in place of its own where both are set. */
  public InputFile with(ReadOptions overrides) {
    InputFile copy = new InputFile(file, storage, input, overrides.orElse(options), optionSyntax);
    copy.rowsBefore = rowsBefore;
    return copy;
  }

  public DataFile file() {
    return file;
  }

  public Storage storage() {
    return storage;
  }

  public String name() {
    return file.name();
  }

  public long length() {
    return file.length();
  }

  public boolean isPipe() {
    return file.length() == DataFile.UNKNOWN_LENGTH;
  }

  /** Reads nothing: it goes by the file's name until the file has been opened. */
  public boolean isCompressed() {
    FileLayout known = layout;
    return known == null ? namedCompressed : known.codec() != null;
  }

  public @Nullable String input() {
    return input;
  }

  /** Tells it from the other files of its read, in every task. */
  public String key() {
    return input + "\0" + file.location();
  }

  public ReadOptions options() {
    return options;
  }

  public Format format() {
    return format;
  }

  public @Nullable Contract contract() {
    return contract;
  }

  /** The type that its contract gives each field, by the name that asks for the field. */
  public Map<String, Type> declaredTypes() {
    Map<String, Type> types = new LinkedHashMap<>();
    for (int i = 0; contract != null && i < contract.fields().size(); i++) {
      types.putIfAbsent(contract.nameIn(fields(), i), contract.fields().get(i).type().columnType());
    }
    return types;
  }

  /** The keys of its contract, if it has one. */
  public List<Contract.Key> keys() {
    return contract == null ? List.of() : contract.keys();
  }

  /** How the front end that reads it writes options. */
  public OptionSyntax optionSyntax() {
    return optionSyntax;
  }

  /** The error for a problem at a line, or of the whole file if that is 0. */
  public DataException error(long line, Problem problem) {
    return problem.at(name(), line, "", optionSyntax).toException();
  }

  /** Whether an option is set, and is one that the file's format follows. */
  public boolean uses(Option option) {
    return options.isSet(option) && format.options().contains(option);
  }

  /** Whether {@code grep} or {@code where} leaves some of its rows out. */
  public boolean isFiltered() {
    return options.isSet(Option.GREP) || options.isSet(Option.WHERE);
  }

  /** The bytes taken from the file through this object so far, for showing progress. */
  public long bytesRead() {
    return bytesRead.get();
  }

  /**
   * The records in the files that precede this one in its read, which {@code _row} counts on from.
   */
  public long rowsBefore() {
    Runnable counter = rowCounter;
    if (rowsBefore < 0 && counter != null) {
      counter.run();
    }
    if (rowsBefore < 0) {
      throw new UsageException(
          "_row needs all files counted before the job; set linewise.row-numbers=true");
    }
    return rowsBefore;
  }

  public void setRowsBefore(long records) {
    rowsBefore = records;
  }

  /** Gives it a way to {@link #setRowsBefore}, to be run only if that number is asked for. */
  public void setRowCounter(Runnable counter) {
    rowCounter = counter;
  }

  /** Reads the preamble, the first time. */
  public FileLayout layout() {
    FileLayout known = layout;
    return known != null ? known : readLayout();
  }

  /** The lines that were taken for titles; 0 while the top of the file has not been read here. */
  public long titleLines() {
    FileLayout known = layout;
    return known == null ? 0 : known.syntax().titleLines();
  }

  public Syntax syntax() {
    return layout().syntax();
  }

  public RecordScanner newScanner() {
    return syntax().scanner();
  }

  /** Opens the file only if its header tells them. */
  public Fields fields() {
    FileLayout known = layout;
    Fields byOptions = known == null ? format.fields(options) : null;
    return byOptions != null ? byOptions : syntax().fields();
  }

  /** Whether places in the data are places in the file. */
  public boolean isPlain() {
    return layout().codec() == null && layout().splits() && layout().charset().equals(UTF_8);
  }

  /** The data by ranges, from offset 0, so with the preamble. */
  public Source source() {
    return bytes.source(layout());
  }

  /** Its data, for a file that is cut at these restart points, if any are given. */
  public Source source(List<Restart> points) {
    return points.isEmpty() ? source() : requireNonNull(restartable()).source(points);
  }

  /** Null unless the file splits only at restart points, as ordinary gzip does. */
  public @Nullable RestartableFile restartable() {
    return bytes.restartable(layout());
  }

  /** All the data below the preamble, with one opening of the file. */
  public synchronized InputStream openData() throws IOException {
    InputStream data = unread;
    unread = null;
    if (data != null) {
      return data;
    }
    FileLayout known = layout;
    if (known != null && isPlain() && known.footerCut() == length()) {
      return source().open(known.start().offset(), length());
    }
    FileBytes.Opened opened = bytes.open(format);
    layout = opened.layout();
    return opened.data();
  }

  /** The first bytes below the preamble. A pipe still gives them to its reader. */
  public synchronized Window peek(int size) {
    Window top = new Window(0);
    try {
      InputStream data = openData();
      try {
        if (!top.fill(data, size)) {
          top.end();
        }
      } finally {
        if (isPipe()) {
          unread = FileTop.joined(top, data);
        } else {
          data.close();
        }
      }
      return top;
    } catch (IOException e) {
      throw new DataException(name(), e);
    }
  }

  private synchronized FileLayout readLayout() {
    FileLayout known = layout;
    if (known != null) {
      return known;
    }
    try {
      InputStream data = openData();
      if (isPipe()) {
        unread = data;
      } else {
        data.close();
      }
      return layout();
    } catch (IOException e) {
      throw new DataException(name(), e);
    }
  }

  /** The error for a file that is no longer as it was planned. */
  public DataException changed() {
    return new DataException(
        name(),
        0,
        "the file changed between planning and reading; run again when nothing is writing to it");
  }

  /** Writes all that a task needs, with the layout if it has been read. */
  public void write(Wire.Writer out) {
    Member.write(file, out);
    out.optionalText(input)
        .text(optionSyntax.name())
        .number(rowsBefore)
        .number(options.toMap().size());
    for (Map.Entry<String, String> option : options.toMap().entrySet()) {
      out.text(option.getKey()).text(option.getValue());
    }
    FileLayout known = layout;
    try {
      file.writeVersion(out);
    } catch (IOException e) {
      throw new DataException(name(), e);
    }
    out.flag(known != null);
    if (known != null) {
      known.write(out);
    }
  }

  /** Finds the file again, or this machine's copy; throws {@link #changed} if it is neither. */
  public static InputFile read(Wire.Reader in, Storage storage) {
    DataFile file = Member.read(in, storage);
    String input = in.optionalText();
    OptionSyntax optionSyntax = OptionSyntax.valueOf(in.text());
    long rowsBefore = in.number();
    ReadOptions options = ReadOptions.defaults();
    for (int left = in.count(); left > 0; left--) {
      options = options.with(in.text(), in.text());
    }
    try {

      DataFile.Match match = file.readVersion(in);
      InputFile found = new InputFile(file, storage, input, options, optionSyntax);
      if (match == DataFile.Match.CHANGED) {
        throw found.changed();
      }
      found.rowsBefore = rowsBefore;
      found.unprovenCopy = match == DataFile.Match.UNPROVEN_COPY;
      FileLayout planned =
          in.flag() ? FileLayout.read(in, found.bytes, found.format, options) : null;

      if (!found.unprovenCopy) {
        found.layout = planned;
      } else if (planned != null && !planned.sameAs(found.layout())) {
        throw found.changed();
      }
      return found;
    } catch (IOException e) {
      throw new DataException(file.name(), e);
    }
  }

  /**
   * Whether {@link #read} found a local file of the planned length, written at another time before
   * the job began. It may be a true copy, but no position that was planned can be taken on trust.
   */
  public boolean isUnprovenCopy() {
    return unprovenCopy;
  }
}
