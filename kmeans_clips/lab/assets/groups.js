// Comparing clusters with the known groups, and with the clusters that the lecturer named.
// The rules are those of kmeans_core's matching.py and naming.py.

const SAME_CLUSTER = 0.75; // of the rows in either cluster, the share that is in both
const SLIGHT = 0.05; // of a cluster's rows

const total = (values) => values.reduce((sum, value) => sum + value, 0);

/** For each of k clusters, how many rows it shares with each group. Spare groups make up k. */
function overlap(labels, groups, k) {
  const width = groups.reduce((most, group) => Math.max(most, group + 1), k);
  const counts = Array.from({ length: k }, () => Array(width).fill(0));
  labels.forEach((label, i) => counts[label][groups[i]]++);
  return counts;
}

/** The share of rows in their true group under the best one-to-one pairing: the Hungarian method. */
function truthMatch(labels, truth, k) {
  const counts = overlap(labels, truth, k);
  const root = counts[0].length; // an extra group, from which each cluster's search begins
  const filled = (value) => Array(root + 1).fill(value);
  const [clusterPrice, groupPrice, owner] = [filled(0), filled(0), filled(-1)];
  for (let cluster = 0; cluster < k; cluster++) {
    const [slack, cameFrom, seen] = [filled(Infinity), filled(root), filled(false)];
    let at = root;
    owner[root] = cluster;
    while (owner[at] >= 0) {
      seen[at] = true;
      let next = -1;
      for (let group = 0; group < root; group++) {
        if (seen[group]) continue;
        const cost = -counts[owner[at]][group] - clusterPrice[owner[at]] - groupPrice[group];
        if (cost < slack[group]) [slack[group], cameFrom[group]] = [cost, at];
        if (next < 0 || slack[group] < slack[next]) next = group;
      }
      const least = slack[next];
      seen.forEach((isSeen, group) => {
        if (isSeen) {
          clusterPrice[owner[group]] += least;
          groupPrice[group] -= least;
        } else {
          slack[group] -= least;
        }
      });
      at = next;
    }
    for (; at !== root; at = cameFrom[at]) owner[at] = owner[cameFrom[at]];
  }
  return total(owner.slice(0, root).map((cluster, group) => counts[cluster]?.[group] ?? 0)) / labels.length;
}

/** For each cluster, the name of the one that has much the same rows, or "". */
function clusterNames(labels, naming, k) {
  const counts = overlap(labels, naming.labels, k);
  const namedSizes = counts[0].map((_, named) => total(counts.map((row) => row[named])));
  return counts.map((row) => {
    const size = total(row);
    const alike = row.findIndex((both, named) => both / (size + namedSizes[named] - both) >= SAME_CLUSTER);
    // A large cluster that has swallowed a small one is still much alike, but is not the same.
    const parts = row.filter((both, named) => 2 * both > namedSizes[named] && both >= SLIGHT * size);
    return (parts.length === 1 && naming.names[alike]) || "";
  });
}
