import type { RouteObject } from "react-router";

import { AuditScreen } from "../audit/AuditScreen";
import { PeopleScreen } from "../people/PeopleScreen";
import { AccountScreen } from "./AccountScreen";

export const accountRoutes: RouteObject[] = [
  { path: "account", element: <AccountScreen /> },
  { path: "people", element: <PeopleScreen /> },
  { path: "audit", element: <AuditScreen /> },
];
