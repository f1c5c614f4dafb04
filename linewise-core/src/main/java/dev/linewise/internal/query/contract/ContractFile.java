package dev.linewise.internal.query.contract;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.DataException;
import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.internal.format.json.JsonStrings;
import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the option {@code contract} names. The client reads it once, and puts each file's schema
 * into that file's options, so no task needs the path.
 */
public final class ContractFile {
  private static final int LARGEST = 16 << 20;

  /** Every split carries the schema, and has no use for these. */
  private static final Set<String> PROSE = Set.of("title", "description", "example");

  private final Storage storage;
  private final String folder;
  private final JsonValue root;

  /** Null if the contract is one schema for all files. */
  private final @Nullable DataPackage resources;

  /** The locations of the contract and of the files that it refers to. */
  private final Set<String> ownFiles = new HashSet<>();

  private record Use(JsonValue resource, ReadOptions options) {}

  private final Map<Use, ReadOptions> settled = new HashMap<>();

  /**
   * Throws {@link UsageException} if the contract cannot be read. It is given by its path, or as
   * JSON.
   */
  public ContractFile(String given, Storage storage) {
    this.storage = storage;

    boolean isJson = given.stripLeading().startsWith("{");
    folder = isJson ? "" : given.substring(0, given.lastIndexOf('/') + 1);
    root = isJson ? inline(given) : load(given);
    resources = DataPackage.of(root);
  }

  /**
   * A file's options with its schema in them; null if the file describes the data, and is none.
   * Throws {@link UsageException} if that schema is malformed.
   */
  public @Nullable ReadOptions optionsFor(DataFile file, ReadOptions options) {
    if (ownFiles.contains(file.realLocation())) {
      return null;
    }
    JsonValue resource = resources == null ? root : resources.resourceOf(file);
    return resource == null
        ? null
        : settled.computeIfAbsent(
            new Use(resource, options),
            use ->
                resources == null ? withSchema(options, root, "") : ofResource(resource, options));
  }

  /** The schema of all files; null if that depends on the file. */
  public @Nullable Contract onlySchema() {
    return resources == null ? new Contract(root) : null;
  }

  static JsonValue inline(String json) {
    byte[] bytes = json.getBytes(UTF_8);
    return JsonValue.parse(Option.CONTRACT.key(), bytes, 0, bytes.length);
  }

  private ReadOptions ofResource(JsonValue resource, ReadOptions options) {
    ReadOptions all = options.orElse(Dialect.options(resource, follow(resource.get("dialect"))));
    JsonValue schema = follow(resource.get("schema"));
    if (schema != null) {
      return withSchema(all, schema, String.join(",", DataPackage.pathsOf(resource)));
    }
    throw resource.refusal("has no schema; give it one, or name only the files that have one");
  }

  /** Files share their keys if their texts are equal, so the text names the resource. */
  private static ReadOptions withSchema(ReadOptions options, JsonValue schema, String resource) {
    new Contract(schema).checkLimits(options);
    String json = schema.toJson(PROSE, false);
    return options.with(
        Option.CONTRACT,
        resource.isEmpty()
            ? json
            : "{\"linewise:resource\":" + JsonStrings.quoted(resource) + "," + json.substring(1));
  }

  /** A string stands for the file at that path, from the contract's folder. */
  private @Nullable JsonValue follow(@Nullable JsonValue value) {
    if (value == null || !value.isString()) {
      return value;
    }
    if (value.text().matches("(?s)(\\w+:|/|(.*/)?\\.\\./).*")) {
      throw value.refusal(
          "must be an object, or a path below the contract's folder; nothing is fetched from elsewhere");
    }
    return load(folder + value.text());
  }

  private JsonValue load(String path) {
    try {
      List<DataFile> found = storage.list(path);
      if (found.size() != 1) {
        throw new UsageException(path + ": a contract is one file");
      }
      DataFile file = found.get(0);
      ownFiles.add(file.realLocation());
      try (InputStream in = file.open(0, file.length())) {
        byte[] bytes = in.readNBytes(LARGEST + 1);
        if (bytes.length > LARGEST) {
          throw new UsageException(path + ": a contract has at most 16 MiB");
        }
        return JsonValue.parse(file.name(), bytes, 0, bytes.length);
      } catch (IOException e) {
        throw new DataException(path, e);
      }
    } catch (DataException e) {
      throw new UsageException("the contract cannot be read: " + e.getMessage());
    }
  }
}
