package dev.linewise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs({OS.LINUX, OS.MAC})
class LauncherIT extends InFolder {
  private Result sh(String script) throws Exception {
    return Shell.run(folder, "checkout='" + Shell.CHECKOUT + "'\n" + script);
  }

  @Test
  void startsFromItsClassArchiveAndLoadsNoHadoop() throws Exception {
    Result result =
        sh(
            "LINEWISE_OPTS=-Xlog:class+load:file=classes linewise stats --odd-even"
                + " \"$checkout/examples/data/ages.txt\"");
    assertThat(result.quietOut()).contains("36.8", "35.5");
    assertThat(Files.readString(folder.resolve("classes")))
        .contains("dev.linewise.internal.exec.pipeline.Pipeline source: shared objects file")
        .doesNotContain("org.apache.hadoop");
  }

  @Test
  void jobsStartFromAnArchiveThatHasHadoop() throws Exception {
    write("a.txt", "1\n");
    sh("LINEWISE_OPTS=-Xlog:class+load:file=classes linewise stats --engine mapreduce a.txt")
        .quietOut();
    assertThat(Files.readString(folder.resolve("classes")))
        .contains("org.apache.hadoop.mapred.MapTask source: shared objects file");
  }

  @Test
  void aReleaseRunsThroughLinksWithAndWithoutACache() throws Exception {
    String script =
        """
        set -e
        mkdir -p 'a b/bin' 'a b/lib' links
        cp "$checkout/bin/linewise" 'a b/bin'
        cp "$checkout"/linewise-cli/target/lib/*.jar "$checkout"/linewise-cli/target/linewise-cli-*.jar 'a b/lib'
        ln -s '../a b/bin/linewise' links/relative
        ln -s "$PWD/links/relative" absolute
        XDG_CACHE_HOME=/dev/null/none ./absolute --version
        XDG_CACHE_HOME="$PWD/my cache" sh absolute --version
        find 'my cache' -name '*.jsa' | wc -l
        """;
    assertThat(sh(script).quietOut()).matches("(linewise \\d+\\.\\d+\\S*\n){2} *1\n");
  }

  @Test
  void aFreshCheckoutIsBuiltOnceWhenTwoStartTogetherAndAgainAfterAChange() throws Exception {
    String script =
        """
        set -e
        (cd "$checkout" && tar cf - bin .mvn pom.xml */pom.xml linewise-*/src/main) | tar xf -
        export LINEWISE_NO_CACHE=1
        echo 1 | bin/linewise cat --output raw - &
        echo 1 | bin/linewise cat --output raw -
        wait $!
        echo 2 | bin/linewise cat --output raw -
        sleep 1
        echo 'no Java' >linewise-core/src/main/java/Broken.java
        bin/linewise --version
        """;
    Result result = sh(script);
    assertThat(result.out()).as(result.err()).isEqualTo("1\n1\n2\n");
    assertThat(result.err().lines().filter(line -> line.startsWith("linewise: building")))
        .hasSize(2);
    assertThat(result.err()).contains("Broken.java").endsWith("linewise: the build failed\n");
    assertThat(result.exit()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"LC_ALL=C", "LANG=POSIX", "LANG=xx_XX.UTF-8", "LANG=xx_XX"})
  void namesAndValuesAreNotOnlyAsciiInAnyLocale(String locale) throws Exception {
    String script =
        """
        printf '城市,n\\n北京,1\\n' >表.csv
        unset LC_ALL LC_CTYPE
        run() { env LOCALE linewise "$@"; }
        run cat --out 出 --by 城市 表.csv && run cat --fields _file,城市 出
        """;
    assertThat(sh(script.replace("LOCALE", locale)).quietOut())
        .isEqualTo("_file\t城市\n出/城市=北京/part-00000.tsv\t北京\n");
  }

  @Test
  void aClosedPipeEndsAnEndlessInputQuietly() throws Exception {
    Result result = sh("yes 2>/dev/null | { linewise cat -; echo $? >exit; } | head -2; cat exit");
    assertThat(result.quietOut()).isEqualTo("_line\t_text\n1\ty\n0\n");
  }

  @Test
  void hadoopLogsNothingAndReadsItsConfigurationFolder() throws Exception {
    write("data/a.txt", "1\n2\n");
    write(
        "conf/core-site.xml",
        "<configuration><property><name>fs.viewfs.mounttable.default.link./m</name><value>"
            + folder.resolve("data").toUri()
            + "</value></property></configuration>");
    assertThat(sh("HADOOP_CONF_DIR=conf linewise stats viewfs:///m/a.txt").quietOut())
        .endsWith("2\t3\t1\t2\t1.5\n");
    assertThat(sh("linewise stats --engine mapreduce data").quietOut())
        .endsWith("2\t3\t1\t2\t1.5\n");
    assertThat(sh("linewise count nosuchfs:///a").error(1)).contains("LINEWISE_CLASSPATH");
  }

  @Test
  void bashCompletesCommandsFlagsAndValues() throws Exception {
    String script =
        """
        cat >try <<'END'
        eval "$(linewise completion bash)"
        compopt() { :; }
        offer() { COMP_WORDS=(linewise "$@"); COMP_CWORD=$#; COMP_LINE="linewise $*"; _complete_linewise; echo "${COMPREPLY[*]}"; }
        offer st
        offer cat --skip-f
        offer count --format ps
        END
        bash try
        """;
    assertThat(sh(script).quietOut()).isEqualTo("stats\n--skip-footer\npseudo-xml\n");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void progressShowsOnlyOnATerminal() throws Exception {
    write("slow", "{ echo 1; sleep 4; } | linewise count -");
    Result both = sh("sh slow >plain & script -qec 'sh slow' /dev/null </dev/null; wait");
    assertThat(both.quietOut())
        .contains("MiB/s")
        .endsWith(" \r_file  lines  records\r\n-          1        1\r\n");
    assertThat(folder.resolve("plain")).hasContent("_file\tlines\trecords\n-\t1\t1\n");
  }
}
