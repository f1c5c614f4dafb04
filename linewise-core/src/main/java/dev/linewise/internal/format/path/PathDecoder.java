package dev.linewise.internal.format.path;

import static dev.linewise.internal.column.Tree.NONE;
import static java.util.Objects.requireNonNull;

import dev.linewise.Option;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.MissingValues;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.column.inference.Evidence;
import dev.linewise.internal.column.inference.EvidenceCollector;
import dev.linewise.internal.column.inference.FlatPaths;
import dev.linewise.internal.column.inference.InferenceRules;
import dev.linewise.internal.column.value.Conversion;
import dev.linewise.internal.column.value.ConversionPolicy;
import dev.linewise.internal.format.FieldDecoder;
import dev.linewise.internal.format.KnownLayouts;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.problem.Texts;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills the column of every path, from each record's known layout or else from its tree. */
final class PathDecoder implements FieldDecoder {
  private final PathSyntax syntax;
  private final TreeParser parser;
  private final PathTree tree;
  private final PathTrie trie;
  private final FieldPath[] paths;
  private final RowMaker rows;
  private final @Nullable Explosion explosion;

  /** The field that is the name of the record's element; -1 if it is not asked for. */
  private final int tagField;

  // Under explode, for each field: the steps that it shares with the exploded path, and the node
  // that it went on from in the row before.
  private final Explosion.Shared[] shared;
  private final int[] lastStarts;

  // These wait for the first batch, whose columns say which fields are wanted as nodes.
  private @Nullable Name recordName;
  private @Nullable LayoutCache layouts;
  private @Nullable LongArrays longArrays;
  private final FieldWalk[] walks;
  private boolean keepsTrees;

  private Batch batch = new Batch();
  private int record;
  private int root;

  /** How many records no known layout has served. */
  long parsedRecords;

  PathDecoder(PathSyntax syntax, TreeParser parser, List<String> fields) {
    this.syntax = syntax;
    this.parser = parser;
    tree = parser.tree;
    PathNotation notation = parser.notation;
    trie = new PathTrie(notation, fields.size() + 1);
    tagField = notation.isJson() ? -1 : fields.indexOf(PathNotation.TAG_FIELD);
    String explode = syntax.options().text(Option.EXPLODE);
    explosion =
        explode == null
            ? null
            : new Explosion(
                new FieldPath(explode, notation, syntax.topKeys()), tree, trie, this::addRow);
    paths = new FieldPath[fields.size()];
    walks = new FieldWalk[paths.length];
    shared = new Explosion.Shared[paths.length];
    lastStarts = new int[paths.length];

    boolean[] ofRow = new boolean[paths.length];
    for (int field = 0; field < paths.length; field++) {
      paths[field] = new FieldPath(fields.get(field), notation, syntax.topKeys());

      if (explosion != null) {
        shared[field] = Explosion.shared(explosion.path, paths[field]);
        ofRow[field] = shared[field].steps() == explosion.path.length;
      }
    }
    rows = new RowMaker(explosion != null, ofRow);
  }

  @Override
  public void decode(Batch next, Column[] columns) {
    batch = next;
    Name name = recordName == null ? prepare(columns) : recordName;
    recordName = name;
    tree.open(batch);
    rows.open(batch, columns);
    LayoutCache cache = layouts != null && layouts.isWorthTrying(batch) ? layouts : null;
    for (int i = 0; i < batch.size(); i++) {
      i = cache == null ? i : cache.read(batch, i);
      if (i < batch.size()) {
        record = i;
        if (parse(name) && cache != null) {
          cache.learn(batch, i);
        }
      }
    }
    rows.close(batch);
    for (int field = 0; field < columns.length; field++) {
      columns[field].tree = tree;
      columns[field].met |= walks[field].met;
      if (explosion != null && explosion.isSamePath(paths[field], shared[field])) {
        columns[field].met |= explosion.met;
      }
    }
    if (tagField >= 0) {
      fillTags();
    }
  }

  @Override
  public @Nullable KnownLayouts layouts() {
    return layouts == null ? null : layouts.forScanner();
  }

  @Override
  public boolean metExploded() {
    return explosion != null && explosion.met;
  }

  @Override
  public @Nullable String suggest(Batch decoded, String field) {
    Evidence evidence = new Evidence(InferenceRules.Own.NAMES);
    Conversion plain =
        new Conversion(
            syntax.notation(field),
            new MissingValues(syntax.options()),
            ZoneOffset.UTC,
            ConversionPolicy.Exact.RULES);
    EvidenceCollector collector = new EvidenceCollector(evidence, plain, true);
    TreeParser whole = syntax.parser();
    Name everything = new PathTrie(whole.notation, 0).everything.anyName();
    whole.tree.open(decoded);
    for (int row = 0; row < decoded.size(); row++) {
      if (decoded.rowInRecord(row) == 0) {
        collector.add(whole.tree, row, whole.parse(decoded, row, everything, false));
      }
    }
    return parser.notation.nearest(field, new FlatPaths().add(evidence, prefix -> true));
  }

  private Name prepare(Column[] columns) {
    List<TrieNode.Progress> starts = new ArrayList<>();
    for (int field = 0; field < paths.length; field++) {
      boolean asNodes = columns[field].wantsNodes;
      keepsTrees |= asNodes;
      walks[field] = new FieldWalk(paths[field], tree, trie, asNodes);
      if (field != tagField) {
        TrieNode.Inside inside = asNodes ? TrieNode.Inside.ALL : TrieNode.Inside.NOTHING;
        starts.add(new TrieNode.Progress(paths[field], 0, inside, field));
      }
    }
    if (explosion != null) {
      starts.add(new TrieNode.Progress(explosion.path, 0, TrieNode.Inside.ELEMENTS, paths.length));
    }
    TrieNode top = new TrieNode(trie, 0, starts, false);
    boolean allPlain = true;
    for (TrieNode.Progress start : starts) {
      allPlain &= start.path().isPlain;
    }
    if (allPlain && parser instanceof RecordLayouts.Values values) {
      layouts = new LayoutCache(parser, values, trie, top, rows, syntax.loneCr());
    }
    if (!keepsTrees && allPlain && explosion != null && parser instanceof LongArrays.Parser json) {
      longArrays = new LongArrays(json, tree, trie);
    }
    return top.anyName();
  }

  /** Makes the rows of a record from its tree; false if it is bad. */
  private boolean parse(Name name) {
    parsedRecords++;
    LongArrays unparsed =
        batch.end(record) - batch.start(record) > LongArrays.SHORTEST_RECORD ? longArrays : null;
    if (unparsed == null) {
      root = parser.parse(batch, record, name, keepsTrees);
    } else {
      rows.reserve(unparsed.passOver(() -> root = parser.parse(batch, record, name, false)));
    }
    if (root == NONE) {
      rows.addEmpty(record);
    } else if (explosion != null) {
      Arrays.fill(lastStarts, -1);
      explosion.addRows(root, unparsed);
    } else {
      for (int field = 0; field < paths.length; field++) {
        store(walk(field, null), field, record);
      }
    }
    return !batch.isRejected(record);
  }

  private void addRow() {
    Explosion values = requireNonNull(explosion);
    int row = rows.addEmpty(record);
    for (int field = 0; field < paths.length; field++) {
      Explosion.Shared steps = values.usable(paths[field], shared[field]);
      int start = values.start(steps);
      if (start == lastStarts[field] && !values.isReused(start)) {
        rows.columns[field].copy(row - 1, row);
      } else {
        lastStarts[field] = start;
        store(walk(field, steps), field, row);
      }
    }
  }

  private void store(int node, int field, int row) {
    Column column = rows.columns[field];
    if (column.wantsNodes) {
      column.setNode(row, node);
    } else {
      tree.text(node, column, row);
    }
  }

  private int walk(int field, Explosion.@Nullable Shared steps) {
    if (field == tagField) {
      return NONE;
    }
    FieldWalk walk = walks[field];
    walk.begin();
    if (explosion == null) {
      walk.visit(root, 0);
    } else {
      explosion.lead(walk, steps);
    }
    if (walk.isAmbiguous() && parser.notation == PathNotation.JSON_KEY) {
      batch.reject(
          record,
          Problem.malformed(
              "the record has the key " + Texts.quoted(paths[field].text) + " twice"));
    } else if (walk.isAmbiguous()) {
      batch.reject(record, walk.ambiguity(explosion == null ? null : explosion.path));
    }
    return walk.result();
  }

  private void fillTags() {
    for (int row = 0; row < batch.size(); row++) {
      int start = batch.start(row) + 1;
      int tag = tree.addRoot(0, keepsTrees);
      tree.set(tag, ValueKind.TEXT, start, parser.endOfTagName(batch.bytes(), start), false);
      store(tag, tagField, row);
      rows.columns[tagField].met = true;
    }
  }
}
