package dev.linewise.benchmarks.contenders;

import static java.util.stream.Collectors.joining;

import dev.linewise.benchmarks.contenders.Contender.Program;
import dev.linewise.benchmarks.contenders.Contender.Query;

/** Checks against a contract. Each side answers with the number of records that break no rule. */
public final class Contracts {
  /** A column's type in Table Schema and in SQL, and its bounds. */
  private record Ruled(String type, String sqlType, String least, String most) {}

  private static final Ruled WHOLE = new Ruled("integer", "INTEGER", "1", "300");
  private static final Ruled AMOUNT = new Ruled("number", "DOUBLE", "0", "500");
  private static final Ruled TIME =
      new Ruled("datetime", "TIMESTAMP", "2026-03-01T00:00:00", "2026-04-01T00:00:00");

  private Contracts() {}

  /** A type, a range and presence for each column of {@link Work#TRIPS}. */
  public static Program linewiseOnRanges() {
    return CommandLine.check(ofTrips());
  }

  static String sqlTypeOf(String column) {
    return ruled(column).sqlType;
  }

  static String ofTrips() {
    return Work.TRIPS.columns().stream()
        .map(
            name -> {
              Ruled column = ruled(name);
              return """
          {"name": "%s", "type": "%s", "constraints": {"required": true, "minimum": "%s", "maximum": "%s"}}"""
                  .formatted(name, column.type, column.least, column.most);
            })
        .collect(joining(", ", "{\"fields\": [", "]}"));
  }

  /** It is given the types, so a value of another would end its query, and not be counted. */
  public static Query duckDbOnRanges() {
    String rules =
        Work.TRIPS.columns().stream()
            .map(
                name ->
                    "\"%s\" BETWEEN '%s' AND '%s'"
                        .formatted(name, ruled(name).least, ruled(name).most))
            .collect(joining(" AND "));
    return DuckDb.count("count(*) FILTER (" + rules + ")", Work.TRIPS, Contracts::sqlTypeOf);
  }

  /** The ids of {@link Work#CSV} as its primary key. */
  public static Program linewiseOnKey() {
    return CommandLine.check(
        """
        {"fields": [{"name": "id", "type": "integer"}], "fieldsMatch": "subset", "primaryKey": "id"}""");
  }

  public static Query duckDbOnKey() {
    return DuckDb.count(
        "count(DISTINCT id)", Work.CSV, name -> name.equals("id") ? "BIGINT" : "VARCHAR");
  }

  private static Ruled ruled(String column) {
    return switch (column) {
      case "start", "end" -> TIME;
      case "vendor", "people", "rate", "city", "zone", "payment" -> WHOLE;
      default -> AMOUNT;
    };
  }
}
