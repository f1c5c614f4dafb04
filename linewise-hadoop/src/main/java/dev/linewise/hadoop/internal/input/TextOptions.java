package dev.linewise.hadoop.internal.input;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.hadoop.internal.HadoopSettings;
import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.internal.query.input.Inputs;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;

/** The options of LineNumInputFormat: TextInputFormat's behaviour, unless keys ask for other. */
public final class TextOptions {
  private static final String DELIMITER = "textinputformat.record.delimiter";

  private TextOptions() {}

  /** The files of a job's listing, each with these options. */
  public static List<InputFile> files(List<FileStatus> listing, Configuration conf)
      throws IOException {
    HadoopStorage storage = new HadoopStorage(conf);
    return inputs(conf).route(JobFiles.files(listing, conf), storage::list, storage);
  }

  static Inputs inputs(Configuration conf) {
    Map<String, String> settings = new HashMap<>(HadoopSettings.read(conf));
    if (!conf.getPropsWithPrefix(NamedInput.PREFIX).isEmpty()) {
      throw new UsageException(
          "LineNumInputFormat has no named inputs; use MultiInputFormat, or remove the keys "
              + NamedInput.PREFIX
              + "*");
    }
    // Raw lines have no fields for a contract to check.
    if (!settings.containsKey(Option.CONTRACT.key())) {
      settings.putIfAbsent(Option.CHARSET.key(), ReadOptions.RAW_CHARSET);
      settings.putIfAbsent(Option.FORMAT.key(), "lines");
    }
    String delimiter = conf.get(DELIMITER, "");
    if (!delimiter.isEmpty()) {
      ReadOptions given = Inputs.of(settings, OptionSyntax.HADOOP).options();
      boolean free = given.is(Option.FORMAT, "lines") || given.is(Option.FORMAT, "multiline");
      if (!free || given.isSet(Option.SEPARATOR)) {
        throw new UsageException(
            DELIMITER + " and the linewise keys both say where records end; remove one");
      }
      settings.putAll(ReadOptions.multiline().withSeparator(delimiter).toMap());
    }
    return Inputs.of(settings, OptionSyntax.HADOOP);
  }
}
