package dev.linewise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.cli.print.Console;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/**
 * Runs the usual commands on samples, in the folder and on the engine given, so that the launcher
 * can archive the classes that they load. Later runs start from that archive.
 */
public final class Rehearsal {
  private Rehearsal() {}

  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    // Longer than a block, so that threads are used.
    Files.writeString(
        folder.resolve("a.txt"), "1\n-2.5\n1e2\n" + ("0".repeat(20) + "7\n").repeat(30_000));
    Files.writeString(folder.resolve("a.csv"), "key,value\n\"é\n\",1\nb,2.5\nb,\n");
    Files.writeString(folder.resolve("a.kv"), "a\t1\n");
    Files.writeString(folder.resolve("a.jsonl"), "{\"key\":\"a\\n\",\"value\":1.5}\n");
    Files.writeString(
        folder.resolve("a.xml"),
        "<?xml version='1.0'?><r><a><key>&amp;</key><value>1</value></a></r>");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("a.gz")))) {
      out.write("1\n".getBytes(UTF_8));
    }
    for (String command :
        List.of(
            "stats --odd-even a.txt",
            "stats --by key --value value --output table a.csv",
            "stats --by key --value value --tag a --on-error skip --threads 2 a.kv a.jsonl a.xml",
            "stats --pattern (?<n>.+) --value n a.gz",
            "count a.txt",
            "index a.txt",
            "count --output table --tag a .",
            "cat --lines 2:3 a.txt",
            "cat --lines 1,-2: a.txt",
            "cat --grep 1e|-.* --context 1 a.txt",
            "stats --by key --value value --where value>1 --where key!=a --top 1 a.csv",
            "cat --output table --header=true a.csv a.kv",
            "cat --output jsonl --fields key --by key --out ./out a.csv",
            "check a.csv a.jsonl",
            "cat --help",
            "--help",
            "--version")) {
      List<String> words = new ArrayList<>(List.of(command.split(" ")));
      words.replaceAll(word -> word.matches("a?\\..*") ? folder.resolve(word).toString() : word);
      if (!command.startsWith("--")) {
        words.add("--engine=" + args[1]);
      }
      Main.run(words, Console.ofProcess());
    }
    // Exiting loads classes too.
    System.exit(0);
  }
}
