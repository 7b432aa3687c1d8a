import type { Role, View } from "../engine";

export type ViewName = "kubeconfig" | "templates";

export function viewNameOf(view: View | undefined): ViewName {
  return view?.name === "templates" ? "templates" : "kubeconfig";
}

export const viewOfRole: Partial<Record<Role, ViewName>> = {
  kubeconfig: "kubeconfig",
  terraform: "kubeconfig",
  template: "templates",
  kustomization: "templates",
  clusterctl: "templates",
};

/** Variables matter to both views, and files that are only referred to belong to neither. */
export function roleMatters(role: Role, view: ViewName): boolean {
  return role === "variables" || viewOfRole[role] === view;
}

export const roleNames: Record<Role, string> = {
  kubeconfig: "kubeconfig",
  template: "template",
  variables: "variables",
  terraform: "Terraform",
  clusterctl: "clusterctl.yaml",
  kustomization: "kustomization",
  other: "other",
};
