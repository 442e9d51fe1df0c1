import type { Route } from '../../shared/api/app';

export type Navigate = (route: Route) => void;

export interface ViewProps {
  /** The route is a new object on every navigation, even to the same place. */
  route: Route;
  navigate: Navigate;
}
