package dev.linewise.spark.internal.table;

import dev.linewise.UsageException;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.problem.Texts;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.spark.internal.bridge.Scala;
import dev.linewise.spark.internal.files.FileColumns;
import dev.linewise.spark.internal.files.FileIndexes;
import dev.linewise.spark.internal.files.ListedFile;
import dev.linewise.spark.internal.files.Listing;
import dev.linewise.spark.internal.files.Sources;
import dev.linewise.spark.internal.port.Port;
import dev.linewise.spark.internal.port.PortedQuery;
import dev.linewise.spark.internal.scan.FileScan;
import dev.linewise.spark.internal.scan.RejectsFolders;
import dev.linewise.spark.internal.scan.SparkQuery;
import dev.linewise.spark.internal.scan.TableColumn;
import dev.linewise.spark.internal.stream.FileStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.SupportsPushDownLimit;
import org.apache.spark.sql.connector.read.streaming.MicroBatchStream;
import org.apache.spark.sql.execution.datasources.DataSourceStrategy$;
import org.apache.spark.sql.execution.datasources.v2.FileScanBuilder;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.collection.Seq;

/**
 * Collects what Spark pushes down. Spark still applies the filters and the limit itself.
 *
 * <p>Spark 3.5 gives whole expressions, with which any filter on a folder column can leave files
 * out, only to a subclass of its own builder.
 */
final class QueryBuilder extends FileScanBuilder implements SupportsPushDownLimit {

  private final Sources sources;
  private final StructType declared;
  private final boolean isInferred;
  private final StructType schema;
  private final Map<String, TableColumn> fields = new LinkedHashMap<>();
  private StructType output;
  private List<Expression> filters = List.of();
  private long limit = Long.MAX_VALUE;

  /** {@code declared} is what records are held to; {@code isInferred} says that no user gave it. */
  QueryBuilder(Sources sources, StructType declared, boolean isInferred) {
    super(sources.session(), FileIndexes.empty(sources.session()), declared);
    this.sources = sources;
    this.declared = declared;
    this.isInferred = isInferred;
    schema = TableSchemas.shown(sources, declared);
    // The columns of a ported job are its format's to find.
    List<TableColumn> found =
        sources.port() == null
            ? Columns.fields(declared)
            : Columns.unnamedPositions(schema).stream()
                .map(column -> new TableColumn(column, column.name(), false))
                .toList();
    found.forEach(field -> fields.put(field.column().name(), field));
    output = schema;
  }

  @Override
  public void pruneColumns(StructType required) {
    output = Columns.pruned(required, schema, sources.port() != null);
  }

  @Override
  public Seq<Expression> pushFilters(Seq<Expression> all) {
    filters = Scala.list(all);
    return all;
  }

  /** {@code pushFilters} as Scala 2.13 declares it. */
  public scala.collection.immutable.Seq<Expression> pushFilters(
      scala.collection.immutable.Seq<Expression> all) {
    filters = Scala.list(all);
    return all;
  }

  @Override
  public Predicate[] pushedFilters() {
    return new Predicate[0];
  }

  @Override
  public boolean pushLimit(int rows) {
    limit = rows;
    return true;
  }

  @Override
  public FileScan build() {

    Listing listing = RejectsFolders.forTable(sources, schema).list(schema);
    return build(listing, listing.files());
  }

  private FileScan build(Listing listing, List<ListedFile> files) {
    Columns.placeByPosition(fields, listing);
    filters.forEach(filter -> refuseMisspeltInput(filter, listing));
    FileColumns known = fileColumns(listing, Set.of());
    List<ListedFile> kept = known.passing(files, filters);
    Set<String> shadowed = ShadowedFolders.find(listing, kept, fields.values());
    if (!shadowed.isEmpty()) {
      known = fileColumns(listing, shadowed);
      kept = known.passing(files, filters);
    }
    return new FileScan(sources, query(known, listing), listing, kept, known, this::stream);
  }

  private MicroBatchStream stream(String checkpoint) {
    if (isInferred
        && TableSchemas.dependOnFiles(sources)
        && !sources.session().sessionState().conf().streamingSchemaInference()) {
      throw new UsageException(
          "a stream's columns must not change with its files; give it a schema"
              + (sources.port() == null ? " or a contract" : ""));
    }
    SessionHook.install(sources.session());
    return new FileStream(
        RejectsFolders.forTable(sources, schema),
        schema,
        (listing, files, columns, conditions) -> {
          QueryBuilder batch = new QueryBuilder(sources, declared, isInferred);
          batch.pruneColumns(columns);
          batch.filters = conditions;
          return batch.build(listing, files);
        },
        checkpoint);
  }

  /** Such a filter finds nothing, and under Spark Connect a name may lose its capitals. */
  private static void refuseMisspeltInput(Expression filter, Listing listing) {
    if (filter instanceof EqualTo equal
        && equal.left() instanceof Attribute column
        && column.name().equalsIgnoreCase(FieldNames.INPUT)
        && equal.right() instanceof Literal literal) {
      String wanted = String.valueOf(literal.value());
      List<String> alike =
          listing.inputs().stream().map(InputFile::input).filter(wanted::equalsIgnoreCase).toList();
      if (!alike.isEmpty() && !alike.contains(wanted)) {
        throw new UsageException(
            "no input is called "
                + Texts.quoted(wanted)
                + "; compare _input with "
                + Texts.quoted(alike.get(0)));
      }
    }
  }

  private FileColumns fileColumns(Listing listing, Set<String> shadowed) {
    FileColumns known = new FileColumns();
    if (Columns.hidden(schema).contains(FileColumns.METADATA)) {
      known.addMetadata();
    }
    for (TableColumn field : fields.values()) {
      StructField column = field.column();
      boolean text = column.dataType().equals(DataTypes.StringType);
      if (text && field.source().equals(FieldNames.FILE)) {
        known.addText(column, InputFile::name);
      } else if (text && field.source().equals(FieldNames.INPUT)) {
        known.addText(column, InputFile::input);
      }
    }
    for (StructField column : schema.fields()) {
      int folder = listing.indexOf(column.name());
      if (folder >= 0
          && !shadowed.contains(column.name())
          && !FieldNames.BUILT_IN.contains(column.name())) {
        known.addFolder(column, folder);
      }
    }
    return known;
  }

  private SparkQuery query(FileColumns known, Listing listing) {
    Port port = sources.port();
    PortedQuery ported =
        port == null ? null : PortedQuery.of(port, schema, listing.folderColumns(), output);
    Map<String, TableColumn> others = new LinkedHashMap<>(fields);
    others.keySet().removeAll(ported == null ? List.of() : ported.read());
    others.keySet().removeIf(known::has);
    List<TableColumn> read = new ArrayList<>();
    for (StructField column : output.fields()) {
      TableColumn field = others.remove(column.name());
      if (field != null && !field.column().dataType().equals(column.dataType())) {
        // What the declared type asks beyond this one is checked where any other column would be.
        others.put(column.name(), field);
        read.add(new TableColumn(column, field.source(), field.exact()));
      } else if (field != null) {
        read.add(field);
      }
    }
    return new SparkQuery(
        output,
        read,
        ported == null ? List.copyOf(others.values()) : List.of(),
        ported,
        !Columns.areInferred(schema),
        simpleFilters(),
        limit,
        sources.fileOptions().zone(sources.session()),
        sources.fileOptions().ignored(sources.session()));
  }

  private List<Filter> simpleFilters() {
    return filters.stream()
        .flatMap(
            filter ->
                Scala.list(DataSourceStrategy$.MODULE$.translateFilter(filter, false).toList())
                    .stream())
        .toList();
  }
}
