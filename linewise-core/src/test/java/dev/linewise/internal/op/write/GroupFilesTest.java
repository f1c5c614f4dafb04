package dev.linewise.internal.op.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.internal.io.storage.LocalStorage;
import dev.linewise.internal.io.storage.RoutingStorage;
import dev.linewise.internal.io.storage.Staged;
import dev.linewise.internal.io.storage.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.output.ProxyOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GroupFilesTest {
  private final Storage storage = new LocalStorage();
  private int open;
  private int mostOpen;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void moreThanMemoryHoldsKeepsItsOrderWithFewOpenFiles(boolean appends, @TempDir Path parent)
      throws IOException {
    Path folder = parent.resolve("out");
    Storage counting =
        new RoutingStorage() {
          @Override
          protected Storage at(String location) {
            return storage;
          }

          @Override
          public OutputStream create(String path) throws IOException {
            return counted(storage.create(path));
          }

          @Override
          public OutputStream append(String path) throws IOException {
            return appends ? counted(storage.append(path)) : null;
          }
        };
    String padding = "x".repeat(10_000);
    try (Staged target = new Staged(counting, folder.toString());
        GroupFiles files =
            new GroupFiles(
                target,
                "part",
                new FolderLayout(TextFormat.of(Encoding.TSV, List.of("v")), "k"),
                1)) {
      for (int row = 0; row < 4000; row++) {
        byte[] bytes = ((100 + row % 200) + padding + row + "\n").getBytes(UTF_8);
        files.add(bytes, 0, 3, bytes.length);
      }
      files.finish();
      target.publishFolder();
    }
    assertThat(mostOpen).isLessThanOrEqualTo(64);
    assertThat(open).isZero();
    for (int group = 0; group < 200; group++) {
      List<Integer> rows = new ArrayList<>();
      try (Stream<Path> parts = Files.list(folder.resolve("k=" + (100 + group)))) {
        for (Path part : parts.sorted().toList()) {
          List<String> lines = Files.readAllLines(part);
          assertThat(lines.get(0)).isEqualTo("v");
          lines.stream()
              .skip(1)
              .forEach(line -> rows.add(Integer.valueOf(line.substring(padding.length()))));
        }
      }
      assertThat(rows)
          .isEqualTo(IntStream.iterate(group, row -> row + 200).limit(20).boxed().toList());
    }
    assertThat(folder.resolve("k=200").toFile().list()).hasSize(appends ? 1 : 2);
  }

  @Test
  void everyValueHasOneSafeNameOfItsOwn() {
    List<byte[]> values = new ArrayList<>();
    for (String text :
        List.of(
            ".",
            "..",
            "../x",
            "/",
            "%2F",
            "a\\b",
            "a",
            "a ",
            "a.",
            "\0",
            "\n",
            "\u202e",
            "__HIVE_DEFAULT_PARTITION__",
            "北".repeat(999),
            "北".repeat(998),
            "/".repeat(999))) {
      values.add(text.getBytes(UTF_8));
    }
    values.add(new byte[] {-1});
    values.add(new byte[] {-2});
    values.add(new byte[] {-27, '/', 'a'});
    values.add(null);
    Set<String> names = new HashSet<>();
    for (byte[] value : values) {
      String name = FolderNames.of("../_" + "é".repeat(99), value);
      assertThat(names.add(name)).isTrue();
      assertThat(name).matches("[^._][^/\\\\\\p{Cc}]*[^/. ]");
      assertThat(name.getBytes(UTF_8).length).isLessThanOrEqualTo(255);
    }
    assertThat(FolderNames.of("a/城", "北京 1:2".getBytes(UTF_8))).isEqualTo("a%2F城=北京 1%3A2");
    assertThat(FolderNames.of("k", new byte[0])).isEqualTo(FolderNames.of("k", null));
    assertThat(FolderNames.of("_input", "web".getBytes(UTF_8))).isEqualTo("input=web");
  }

  private OutputStream counted(OutputStream stream) {
    mostOpen = Math.max(mostOpen, ++open);
    return new ProxyOutputStream(stream) {
      @Override
      public void close() throws IOException {
        open--;
        super.close();
      }
    };
  }
}
