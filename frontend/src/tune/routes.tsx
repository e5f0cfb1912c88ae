import type { RouteObject } from "react-router";

import { Loading } from "../ui/States";

export const tuneRoutes: RouteObject[] = [
  {
    path: "searches/new",
    hydrateFallbackElement: <Loading />,
    lazy: { Component: async () => (await import("./NewSearchScreen")).NewSearchScreen },
  },
  {
    path: "searches/:searchId",
    hydrateFallbackElement: <Loading />,
    lazy: { Component: async () => (await import("./SearchScreen")).SearchScreen },
  },
];
