package dev.linewise.spark.internal.table;

import dev.linewise.DataException;
import dev.linewise.UsageException;
import dev.linewise.internal.bytes.Texts;
import dev.linewise.spark.internal.files.Listing;
import dev.linewise.spark.internal.files.Sources;
import org.apache.spark.sql.types.StructType;

/** The columns of a table: those of its files, and then those of its folders. */
public final class TableSchemas {
  private TableSchemas() {}

  public static StructType infer(Sources sources) {
    Listing listing = sources.list(new StructType());
    if (listing.files().isEmpty()) {
      throw new UsageException(
          "no file is in "
              + Texts.listed(sources.allPaths())
              + " to take the columns from; check the path, or give a schema");
    }
    return listing.addTo(
        sources
            .fileOptions()
            .ignored(sources.session())
            .without(
                listing.inputs(),
                files ->
                    sources.fileOptions().infersTypes()
                        ? TypeFinder.find(sources, files)
                        : SchemaFinder.find(sources, files)));
  }

  public static StructType complete(Sources sources, StructType given) {
    try {
      return sources.list(given).addTo(given);
    } catch (DataException e) {
      // The files may come later. If they do not, the query says so.
      return given;
    }
  }
}
