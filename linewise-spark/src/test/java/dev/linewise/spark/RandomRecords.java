package dev.linewise.spark;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;

/** Nested records of one random shape, with members left out and, now and then, of another type. */
final class RandomRecords {
  private static final List<Function<Random, String>> SCALARS =
      List.of(
          random -> Integer.toString(random.nextInt(2000) - 1000),
          random -> Long.toString(random.nextLong()),
          random -> Double.toString(random.nextGaussian() * Math.pow(10, random.nextInt(-9, 9))),
          random -> Boolean.toString(random.nextBoolean()),
          random -> "\"2027-01-" + random.nextInt(10, 29) + '"',
          random -> '"' + List.of("a", "b c", "é上", "0x", "x,y").get(random.nextInt(5)) + '"');

  /** A scalar if it has no members. */
  private record Shape(String name, int scalar, boolean repeats, List<Shape> members) {}

  private final Random random;
  private final Shape record;

  RandomRecords(long seed) {
    random = new Random(seed);
    record = new Shape("r", 0, false, members(6, 3));
  }

  List<String> json(int count) {
    return Stream.generate(() -> json(record)).limit(count).toList();
  }

  List<String> xml(int count) {
    return Stream.generate(() -> xml(record)).limit(count).toList();
  }

  private List<Shape> members(int count, int depth) {
    List<Shape> members = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      boolean nested = depth > 1 && random.nextInt(3) == 0;
      members.add(
          new Shape(
              "m" + depth + i,
              random.nextInt(SCALARS.size()),
              random.nextInt(4) == 0,
              nested ? members(random.nextInt(1, 4), depth - 1) : List.of()));
    }
    return members;
  }

  private String scalar(Shape shape) {
    return SCALARS
        .get(random.nextInt(400) == 0 ? random.nextInt(SCALARS.size()) : shape.scalar)
        .apply(random);
  }

  private List<Shape> present(Shape shape) {
    return shape.members.stream().filter(member -> random.nextInt(6) > 0).toList();
  }

  private String json(Shape shape) {
    if (shape.members.isEmpty()) {
      return random.nextInt(10) == 0 ? "null" : scalar(shape);
    }
    return present(shape).stream()
        .map(
            member ->
                '"'
                    + member.name
                    + "\":"
                    + (member.repeats
                        ? Stream.generate(() -> json(member))
                            .limit(random.nextInt(4))
                            .collect(joining(",", "[", "]"))
                        : json(member)))
        .collect(joining(",", "{", "}"));
  }

  private String xml(Shape shape) {
    String attribute =
        shape.scalar % 3 == 0 && random.nextBoolean() ? " k='" + random.nextInt(9) + "'" : "";
    String content =
        shape.members.isEmpty()
            ? scalar(shape).replace("\"", "")
            : present(shape).stream()
                .flatMap(
                    member ->
                        Stream.generate(() -> xml(member))
                            .limit(member.repeats ? random.nextInt(4) : 1))
                .collect(joining(random.nextBoolean() ? "" : "\n  "));
    return "<" + shape.name + attribute + ">" + content + "</" + shape.name + ">";
  }
}
