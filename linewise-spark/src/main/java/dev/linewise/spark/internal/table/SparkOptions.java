package dev.linewise.spark.internal.table;

import static org.apache.spark.sql.connector.catalog.TableCatalog.OPTION_PREFIX;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.linewise.UsageException;
import dev.linewise.spark.internal.files.FileOptions;
import dev.linewise.spark.internal.files.KeptIndex;
import dev.linewise.spark.internal.files.Sources;
import dev.linewise.spark.internal.port.Port;
import dev.linewise.spark.internal.port.SparkFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Sorts a reader's options into paths, Hadoop settings and Linewise's own. */
final class SparkOptions {
  private static final Pattern HADOOP_KEY =
      Pattern.compile("(fs|dfs|io|ipc|hadoop|mapred|mapreduce|ozone|google\\.cloud)\\..+");
  private static final Pattern INPUT_KEY = Pattern.compile("(?is)input\\.([^.]+)\\.(.+)");
  private static final Pattern FIELD_KEY = Pattern.compile("(?is)field\\.(.+)");

  private SparkOptions() {}

  /**
   * The keys must be as the user wrote them.
   *
   * @param format the one of Spark's whose options these are; null if they are Linewise's
   * @param inferred the columns of the files, if they have been inferred
   */
  static Sources parse(
      SparkSession session,
      Map<String, String> given,
      @Nullable String format,
      @Nullable StructType inferred,
      KeptIndex kept) {
    Map<String, String> asWritten = new HashMap<>();
    List<String> paths = new ArrayList<>();
    SortedMap<String, String> options = new TreeMap<>();
    SortedMap<String, String> hadoop = new TreeMap<>();
    SortedMap<String, String> fileOptions = new TreeMap<>();
    for (Map.Entry<String, String> option : withoutTableProperties(given).entrySet()) {
      String key = option.getKey();
      String value = option.getValue();
      if (value == null) {
        continue;
      }
      if (key.equalsIgnoreCase("path")) {
        paths.add(0, value);
      } else if (key.equalsIgnoreCase("paths")) {
        paths.addAll(jsonList(value));
      } else if (HADOOP_KEY.matcher(key).matches()) {
        hadoop.put(key, value);
      } else if (FileOptions.has(key)) {
        fileOptions.put(key.toLowerCase(Locale.ROOT), value);
        asWritten.put(key, value);
      } else {
        options.put(normal(key), value);
        asWritten.put(key, value);
      }
    }
    FileOptions ofFiles = new FileOptions(fileOptions);
    if (format == null) {
      return new Sources(session, paths, options, hadoop, ofFiles, null, kept);
    }
    Port port =
        new Port(SparkFormat.of(format, asWritten, session.sessionState().conf()), inferred);
    return new Sources(session, paths, new TreeMap<>(), hadoop, ofFiles, port, kept);
  }

  /**
   * Spark 4 passes all properties of a catalog's table, such as its owner and its comment. Those
   * that were given as options are also there with a prefix.
   */
  static Map<String, String> withoutTableProperties(Map<String, String> given) {
    if (!areTableProperties(given)) {
      return given;
    }
    Map<String, String> options = new TreeMap<>();
    given.forEach(
        (key, value) -> {
          if (key.startsWith(OPTION_PREFIX)) {
            options.put(key.substring(OPTION_PREFIX.length()), value);
          } else if (key.equals("path")) {
            options.put(key, value);
          }
        });
    return options;
  }

  static boolean areTableProperties(Map<String, String> given) {
    String provider = given.get("provider");
    return provider != null && provider.toLowerCase(Locale.ROOT).contains("linewise");
  }

  /** As everywhere in Spark, a key's case is free; but not that of the names in it. */
  private static String normal(String key) {
    Matcher input = INPUT_KEY.matcher(key);
    if (input.matches()) {
      return "input." + input.group(1) + "." + normal(input.group(2));
    }
    Matcher field = FIELD_KEY.matcher(key);
    return field.matches() ? "field." + field.group(1) : key.toLowerCase(Locale.ROOT);
  }

  private static List<String> jsonList(String text) {
    String advice = "paths is no JSON array of strings; give the paths to load()";
    try (JsonParser json = new JsonFactory().createParser(text)) {
      List<String> items = new ArrayList<>();
      boolean array = json.nextToken() == JsonToken.START_ARRAY;
      while (json.nextToken() == JsonToken.VALUE_STRING) {
        items.add(json.getText());
      }
      if (!array || json.currentToken() != JsonToken.END_ARRAY) {
        throw new UsageException(advice);
      }
      return items;
    } catch (IOException e) {
      throw new UsageException(advice);
    }
  }
}
