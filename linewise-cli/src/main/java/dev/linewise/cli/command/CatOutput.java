package dev.linewise.cli.command;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.linewise.UsageException;
import dev.linewise.cli.columns.Shape;
import dev.linewise.cli.parquet.ParquetFormat;
import dev.linewise.cli.print.Console;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.op.write.Compression;
import dev.linewise.internal.op.write.Encoding;
import dev.linewise.internal.op.write.FileFormat;
import dev.linewise.internal.op.write.OriginalTop;
import dev.linewise.internal.op.write.OutputColumn;
import dev.linewise.internal.op.write.TextFormat;
import dev.linewise.internal.query.input.InputFile;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code cat} writes: as its flags say, or else as the suffixes of {@code --out} do. */
final class CatOutput {
  static final Flag OUT =
      new Flag(
          "--out",
          Flag.Kind.PATH,
          "DIR",
          "Writes files into this new folder. A suffix such as .parquet or .jsonl.gz chooses their kind.");
  static final Flag COMPRESS =
      new Flag(
          "--compress",
          Flag.Kind.VALUE,
          "gzip|zstd",
          "Compresses the output on all cores, so that it splits. Default: zstd for parquet",
          List.of("gzip", "zstd"));

  private static final Map<String, String> BY_SUFFIX =
      Map.of("csv", "csv", "jsonl", "jsonl", "ndjson", "jsonl", "parquet", OutputChoice.PARQUET);

  /** Null for standard output. */
  final @Nullable String folder;

  private final boolean isParquet;

  /** Null for a table, and for Parquet. */
  private final @Nullable Encoding encoding;

  private final @Nullable Compression compression;

  CatOutput(Arguments arguments, Run run) {
    folder = arguments.value(OUT);
    String path = folder == null ? "" : folder.toLowerCase(Locale.ROOT).replaceFirst("/+$", "");
    Compression bySuffix = null;
    for (Compression kind : Compression.values()) {
      if (path.endsWith(kind.suffix())) {
        bySuffix = kind;
        path = path.substring(0, path.length() - kind.suffix().length());
        break;
      }
    }
    String given = arguments.choice(COMPRESS);
    compression = given == null ? bySuffix : Compression.valueOf(given.toUpperCase(Locale.ROOT));
    String suffix = path.contains(".") ? path.substring(path.lastIndexOf('.') + 1) : "";
    String name =
        folder == null
            ? run.output().name()
            : run.output().name(BY_SUFFIX.getOrDefault(suffix, "tsv"));
    isParquet = name.equals(OutputChoice.PARQUET);
    encoding = isParquet ? null : run.output().encoding(name);
    if (folder == null
        && (isParquet || compression != null)
        && run.console().outDevice() == Console.Device.TERMINAL) {
      throw new UsageException(
          (isParquet ? "Parquet" : "compressed data")
              + " is not for a terminal; redirect the output to a file, or give --out DIR");
    }
    if (isTable() && (folder != null || compression != null)) {
      throw new UsageException(
          (folder != null ? OUT : COMPRESS).name()
              + " writes files for programs; give --output tsv, csv, jsonl, parquet, raw or original");
    }
  }

  boolean isTable() {
    return !isParquet && encoding == null;
  }

  /** Whether it writes records' text, and no columns. */
  boolean isText() {
    return encoding != null && encoding.isText();
  }

  Shape shape() {
    return isParquet ? Shape.TYPED : encoding == Encoding.JSONL ? Shape.NESTED : Shape.FLAT;
  }

  /** About the ending of the files' names, before any file has been read. */
  String suffix() {
    return format(List.of(), List.of()).suffix();
  }

  /** The fields to write, given those that {@code --fields} names. */
  List<String> fields(List<String> named) {
    if (encoding == null || !encoding.isText()) {
      return named;
    }
    List<String> text = List.of(FieldNames.TEXT);
    if (!named.isEmpty() && !named.equals(text)) {
      throw new UsageException(
          "--output "
              + encoding.name().toLowerCase(Locale.ROOT)
              + " prints _text alone; leave out --fields, or give another output");
    }
    return text;
  }

  /** The format of the files, for any output but a table. */
  FileFormat format(List<OutputColumn> columns, List<InputFile> files) {
    if (!isParquet) {
      return new TextFormat(
          requireNonNull(encoding),
          columns,
          encoding == Encoding.ORIGINAL ? OriginalTop.of(files) : null,
          compression);
    }
    if (files.stream().anyMatch(file -> file.options().hasRawCharset())) {
      throw new UsageException(
          "Parquet's strings are UTF-8; give --charset the files' own charset, in place of raw");
    }
    return new ParquetFormat(columns, requireNonNullElse(compression, Compression.ZSTD));
  }
}
