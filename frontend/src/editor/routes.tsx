import type { RouteObject } from "react-router";

import { Loading } from "../ui/States";
import { ConfigsScreen } from "./ConfigsScreen";

export const editorRoutes: RouteObject[] = [
  { path: "configs", element: <ConfigsScreen /> },
  {
    path: "configs/new",
    hydrateFallbackElement: <Loading />,
    // CodeMirror and the YAML parser come with it.
    lazy: { Component: async () => (await import("./EditorScreen")).EditorScreen },
  },
];
