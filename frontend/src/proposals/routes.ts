import { createElement } from "react";
import type { RouteObject } from "react-router";

import { Loading } from "../ui/States";

const SCREENS = {
  proposals: async () => (await import("./ProposalsScreen")).ProposalsScreen,
  "proposals/new": async () => (await import("./NewProposalScreen")).NewProposalScreen,
  "proposals/:proposalId": async () => (await import("./ProposalScreen")).ProposalScreen,
  clusters: async () => (await import("../clusters/ClustersScreen")).ClustersScreen,
  "clusters/:clusterId": async () => (await import("../clusters/ClusterScreen")).ClusterScreen,
};

export const proposalRoutes: RouteObject[] = Object.entries(SCREENS).map(([path, Component]) => ({
  path,
  hydrateFallbackElement: createElement(Loading),
  lazy: { Component },
}));
