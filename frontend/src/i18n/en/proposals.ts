export const metrics = {
  unschedulable: { name: "Pending pods", meaning: "Pods that no node fits. Lower is better." },
  preempted: { name: "Preempted pods", meaning: "Pods evicted to make room for others. Lower is better." },
  nodes_used: {
    name: "Nodes in use",
    meaning: "Nodes that hold a pod other than DaemonSet and mirror pods. Lower is better.",
  },
  cpu_stddev: {
    name: "CPU imbalance",
    meaning: "The standard deviation, over the nodes, of the share of CPU that is requested. Lower is more even.",
  },
  memory_stddev: {
    name: "Memory imbalance",
    meaning: "The standard deviation, over the nodes, of the share of memory that is requested. Lower is more even.",
  },
  zone_skew: {
    name: "Zone skew",
    meaning: "A workload's replicas in its fullest zone less those in its emptiest. Lower is better.",
  },
  colocated: {
    name: "Replicas sharing a node",
    meaning: "Replicas on a node that holds another of their workload. Lower is better.",
  },
  preferences_met: {
    name: "Preferences met",
    meaning: "The share of the pods' preferred affinities that hold. Higher is better.",
  },
  image_bytes: {
    name: "Images to pull",
    meaning: "The size of the images that nodes lack for their pods. Lower is better.",
  },
  gpus_allocated: { name: "GPUs allocated", meaning: "Whole GPUs that pods hold. Higher is better." },
  gpus_stranded: {
    name: "GPUs stranded",
    meaning: "Free GPUs on nodes that lack the CPU or memory to use them. Lower is better.",
  },
  cost: {
    name: "Cost",
    meaning: "The sum of the prices of the nodes in use, in the unit of your prices. Lower is better.",
  },
} as const;

export const proposals = {
  title: "Proposals",
  verdict: "Verdict",
  changes: { better: "better", worse: "worse", noise: "within noise", none: "same" },
  metrics: {
    title: "Metrics",
    metric: "Metric",
    actual: "Today",
    base: "Base",
    proposed: "Proposed",
    change: "Change",
    againstNoise: "Against the noise",
    judgement: "Result",
    define: "Definition of {{metric}}",
    bySeed: "By seed. Base: {{base}}. Proposed: {{proposed}}.",
    key: {
      base: "A replay of the base",
      proposed: "A replay of the proposal",
      band: "Noise: what the seed alone changes",
    },
  },
  requirements: {
    title: "Requirements",
    add: "Add a requirement",
    remove: "Remove the requirement {{expression}}",
    expression: "Requirement",
    sign: "Comparison",
    limit: "A number, or base",
  },
  diff: { label: "Changes to the configuration", same: "The two configurations are the same." },
} as const;
